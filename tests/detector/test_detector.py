"""The detector as users call it, with a tiny model that knows a few articles by heart."""

import json
import multiprocessing
import os
import pickle
import re
import shutil
import subprocess
import sys
import textwrap
from importlib.metadata import version
from itertools import count, islice
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pasting import PASTINGS, with_accents

import propspan
from propspan import Article, ArticleError, Detector, LanguageError, UserError, to_frame
from propspan.detector.cleaning import CleanText
from propspan.detector.results import MOST_CHARACTERS

CASES = Path(__file__).with_name("cases")
GERMAN = (CASES / "german.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def detector(overfitted):
    return Detector.load(overfitted.folder)


@pytest.fixture(scope="module")
def english(overfitted, tmp_path_factory):
    """The detector, with a manifest that says that it reads English."""
    return Detector.load(copy_with(overfitted, tmp_path_factory.mktemp("en"), languages=["en"]))


def copy_with(overfitted, root, **changes):
    folder = shutil.copytree(overfitted.folder, root / "detector", dirs_exist_ok=True)
    manifest = json.loads((folder / "detector.json").read_text())
    (folder / "detector.json").write_text(json.dumps(manifest | changes))
    return folder


@pytest.fixture(scope="module")
def texts(overfitted):
    return [document.text for document in overfitted.run.corpus.train]


def found(detection):
    return [(re.findall(r"\w+", span.text), span.technique) for span in detection.spans]


@pytest.mark.parametrize("text", ["", "\n", "\u200b", " \r\n\ufeff"])
def test_a_blank_text_has_nothing_in_it(detector, text):
    detection = detector.detect(text, threshold=0)
    assert (detection.spans, detection.sentences) == ((), ())


@settings(max_examples=40)
@given(st.text(st.characters(exclude_categories=()), max_size=40), st.integers(0, 400))
def test_offsets_index_the_users_text_whatever_is_in_it(detector, texts, noise, position):
    text = texts[0][:position] + noise + texts[0][position:]
    # The noise can make the tiny model forget its text, so the least likely segments count too.
    with patch.multiple("propspan.detector.segments", LEAST_LOGIT=-1e9, LEAST_WORTH=1e-9):
        detection = detector.detect(text, threshold=0)
    assert detection.spans
    for part in (*detection.spans, *detection.sentences):
        assert part.text == text[part.start : part.end] == part.text.strip() != ""
        assert 0 <= part.confidence <= 1


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.translate(str.maketrans("“”‘’", "\"\"''")),
        lambda text: text.replace(".\n", ".  "),
        lambda text: "\n\n".join(
            textwrap.fill(part, 40, break_on_hyphens=False) for part in text.split("\n\n")
        ),
    ],
    ids=["CRLF", "BOM", "straight quotes", "paragraphs", "hard-wrapped"],
)
def test_the_layout_changes_no_span(detector, texts, save):
    assert any(save(text) != text for text in texts)
    for text in texts:
        assert found(detector.detect(save(text))) == found(detector.detect(text)) != []


def test_a_text_gets_the_same_result_alone_and_among_others(detector, texts):
    articles = [Article("", text) for text in [*texts, "", texts[0][:50], texts[0]]]
    assert list(detector.detect_all(articles)) == [detector.detect(a.text) for a in articles]


def test_a_word_inside_a_longer_span_is_kept_with_it(detector, texts):
    spans = {(span.text, span.technique) for span in detector.detect(texts[0]).spans}
    assert {
        ("a greedy little tyrant", "Name_Calling,Labeling"),
        ("greedy", "Loaded_Language"),
    } <= spans


def test_a_higher_threshold_only_removes_spans(detector, texts):
    text = texts[0] + " ".join(reversed(texts[0].split()))
    everything = detector.detect(text, threshold=0).spans
    threshold = max(span.confidence for span in everything)
    kept = detector.detect(text, threshold=threshold).spans
    assert kept == tuple(span for span in everything if span.confidence >= threshold) != everything


def test_a_span_listed_twice_gets_two_techniques(detector, texts):
    start = texts[0].index("a greedy little tyrant")
    first, second = detector.classify(texts[0], [(start, start + 22)] * 2)
    assert first.technique == "Name_Calling,Labeling" != second.technique
    assert first.confidence > second.confidence


def test_an_endless_collection_streams(detector):
    articles = (Article(str(number), "") for number in count())
    assert [detection.id for detection in islice(detector.detect_all(articles), 2)] == ["0", "1"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda detector: detector.detect("x" * (MOST_CHARACTERS + 1)), "limit of 10,000,000"),
        (lambda detector: detector.detect("Text", threshold=50), "between 0 and 1"),
        (lambda detector: detector.classify("Text", [(2, 9)]), "2 to 9 is no span"),
        (lambda _: Detector.load("acurate"), "no released model"),
        (lambda detector: detector.detect(None), "a missing value"),
        (lambda detector: detector.detect(b"Text"), "of type bytes"),
        (lambda detector: detector.classify(float("nan"), [(0, 1)]), "a missing value"),
        (lambda detector: detector.detect_all("Text"), "got one str"),
        (lambda detector: detector.detect_all({"text": "Text"}), "got one dict"),
        (lambda detector: detector.detect_all(pd.DataFrame({"body": []})), "text_column="),
        (lambda detector: list(detector.detect_all([{"text": ""}], id_column="url")), "no 'url'"),
        (lambda _: to_frame([], rows="words"), "'spans' or 'articles'"),
    ],
)
def test_bad_input_gets_its_cause(detector, call, message):
    with pytest.raises(UserError, match=message):
        call(detector)


def test_a_newer_format_and_damaged_weights_are_refused(overfitted, tmp_path):
    folder = shutil.copytree(overfitted.folder, tmp_path / "detector")
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(UserError, match="weights in"):
        Detector.load(folder)
    (folder / "detector.json").write_text(json.dumps({"format_version": 999}))
    with pytest.raises(UserError, match="newer propspan"):
        Detector.load(folder)


def test_the_encoder_can_come_from_another_folder(overfitted, detector, texts, tmp_path):
    folder = shutil.copytree(overfitted.folder, tmp_path / "detector")
    manifest = json.loads((folder / "detector.json").read_text())
    manifest["architecture"] |= {"encoder": str(tmp_path / "gone"), "revision": "0" * 40}
    (folder / "detector.json").write_text(json.dumps(manifest))
    moved = Detector.load(folder, encoder=overfitted.settings.encoder)
    assert moved.detect(texts[0]).spans == detector.detect(texts[0]).spans != ()


@pytest.mark.parametrize("paste", PASTINGS)
def test_pasted_text_gets_the_spans_of_the_clean_text(detector, texts, paste):
    clean = with_accents(texts[0]) + "The café staff filed out."
    pasted = paste(clean)
    expected, detection = detector.detect(clean), detector.detect(pasted)
    assert pasted != clean
    assert detection.words == expected.words
    assert all(part.text == pasted[part.start : part.end] for part in detection.spans)
    to_clean = CleanText(pasted)
    assert (
        [
            (
                to_clean.text[slice(*to_clean.to_clean((span.start, span.end)))].split(),
                span.technique,
            )
            for span in detection.spans
        ]
        == [(span.text.split(), span.technique) for span in expected.spans]
        != []
    )


def test_given_spans_of_pasted_text_are_classified_as_clean_ones(detector, texts):
    phrase, pasted_phrase = "a greedy little tyrant", "a **gree\u200bdy** lit-\ntle tyrant"
    pasted, start = "\ufeff" + texts[0].replace(phrase, pasted_phrase), texts[0].index(phrase)
    [expected] = detector.classify(texts[0], [(start, start + len(phrase))])
    span, invisible = detector.classify(
        pasted, [(start + 1, start + 1 + len(pasted_phrase)), (0, 1)]
    )
    assert (span.text, span.technique) == (pasted_phrase, expected.technique)
    assert span.confidence == pytest.approx(expected.confidence, abs=1e-3)
    assert invisible.text == "\ufeff"


def test_spans_say_whether_they_are_quoted(detector):
    text = (CASES / "wire-quote.txt").read_text("utf-8")
    extents = [re.search(phrase, text).span() for phrase in ("spineless crooks", "a liar")]
    assert [span.quoted for span in detector.classify(text, extents)] == [True, False]


def test_a_result_says_what_made_it(detector, texts):
    article = Article("a", f"«{texts[0].strip()}»", {"outlet": "Herald"}, converted=True)
    [detection] = detector.detect_all([article])
    assert {span.quoted for span in detection.spans} == {True}
    assert (detection.fields, detection.converted) == ({"outlet": "Herald"}, True)
    assert (detection.words, detection.language) == (len(texts[0].split()), "en")
    assert detection.to_dict()["model"] == {
        "name": "detector",
        "digest": detector.model.digest,
        "threshold": detector.model.threshold,
        "version": version("propspan"),
    }
    assert detector.detect("Text", threshold=0).model.threshold == 0


@pytest.mark.parametrize("name", ["german", "russian"])
def test_an_english_model_never_calls_a_foreign_text_clean(english, name):
    text = (CASES / f"{name}.txt").read_text("utf-8")
    with pytest.raises(LanguageError, match=f"in {name.title()}, .* reads only English"):
        english.detect(text)
    with pytest.raises(LanguageError):
        english.classify(text, [(0, 3)])
    assert english.detect(text, language="EN").language == "en"
    assert len(english.classify(text, [(0, 3)], language="en")) == 1


def test_a_stated_language_must_be_the_models(english, texts):
    with pytest.raises(LanguageError, match="said to be in German"):
        english.detect(texts[0], language="de")


def test_a_model_whose_languages_are_unknown_turns_nothing_away(overfitted, tmp_path):
    detector = Detector.load(copy_with(overfitted, tmp_path, languages=[]))
    assert detector.detect(GERMAN).language == "de"


def test_the_multilingual_model_is_named_only_for_a_language_that_it_reads(english):
    with pytest.raises(LanguageError, match="--model multilingual"):
        english.detect(GERMAN)
    with pytest.raises(LanguageError, match="Translate it"):
        english.detect(GERMAN, language="zu")


def test_a_faulty_article_costs_no_other_its_result(english, texts):
    articles = [texts[0], Article("de.txt", GERMAN), None, texts[1]]
    faults = []
    assert [each.id for each in english.detect_all(articles, on_fault=faults.append)] == ["0", "3"]
    assert [fault.split()[:2] for fault in faults] == [["de.txt:", "the"], ["Article", "2"]]
    detections = english.detect_all(articles)
    assert next(detections).id == "0"
    with pytest.raises(LanguageError):
        next(detections)


@pytest.mark.parametrize("dtype", [object, "str", "string"])
def test_a_series_gives_its_index_as_ids_and_names_a_missing_value(detector, texts, dtype):
    detections = detector.detect_all(pd.Series([texts[0], None], ["x", "y"], dtype))
    first = next(detections)
    assert (first.id, first.spans) == ("x", detector.detect(texts[0]).spans)
    with pytest.raises(ArticleError, match="Article y has a missing value"):
        next(detections)


def test_a_dataframe_and_its_records_keep_their_other_columns(detector, texts):
    frame = pd.DataFrame(
        {
            "url": ["a", "b"],
            "Body": texts[:2],
            "date": pd.to_datetime(["2024-05-04", None]),
            "shares": pd.array([3, None], "Int64"),
            "tags": [np.array([1, 2]), []],
        }
    )
    for articles in (frame, frame.to_dict("records")):
        detections = detector.detect_all(articles, text_column="body", id_column="url")
        assert json.loads(json.dumps({each.id: each.fields for each in detections})) == {
            "a": {"date": "2024-05-04T00:00:00", "shares": 3, "tags": [1, 2]},
            "b": {"date": None, "shares": None, "tags": []},
        }


def test_results_become_frames_that_join_with_the_users_own(detector, texts):
    frame = pd.DataFrame({"text": [texts[0], ""], "outlet": ["Herald", "Post"]}, index=[7, 9])
    detections = list(detector.detect_all(frame))
    spans, articles = to_frame(detections), to_frame(detections, rows="articles")
    assert list(spans["text"]) == [span.text for span in detections[0].spans]
    assert set(spans["outlet"]) == {"Herald"}
    assert spans.equals(detections[0].to_frame())
    assert list(frame.join(articles.set_index("id")["spans"])["spans"]) == [len(spans), 0]
    assert list(articles.filter(like="spans/").sum(axis=1, skipna=False)) == [len(spans), 0]
    assert list(detections[1].to_frame()) == list(spans.drop(columns="outlet"))


def test_a_notebook_shows_the_text_as_text(detector, texts):
    page = detector.detect(texts[0] + "<script>")._repr_html_()
    assert "greedy" in page and "&lt;script&gt;" in page and "<script>" not in page


def test_a_device_is_one_that_the_machine_has(overfitted, detector, texts):
    on_cpu = Detector.load(overfitted.folder, device="cpu")
    assert found(on_cpu.detect(texts[0])) == found(detector.detect(texts[0]))
    with pytest.raises(UserError, match="no device"):
        Detector.load(overfitted.folder, device="cuda:99")


def test_a_detector_goes_to_a_worker_in_another_folder(overfitted, texts, tmp_path, monkeypatch):
    monkeypatch.chdir(overfitted.folder.parent)
    detector = Detector.load("detector", encoder=os.path.relpath(overfitted.settings.encoder))
    monkeypatch.chdir(tmp_path)
    assert len(pickle.dumps(detector)) < 2_000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(detector.detect, texts) == list(map(detector.detect, texts))


def test_a_pickled_detector_refuses_another_model_in_its_folder(overfitted, tmp_path):
    pickled = pickle.dumps(Detector.load(copy_with(overfitted, tmp_path)))
    folder = copy_with(overfitted, tmp_path, languages=["de"])
    with pytest.raises(UserError, match="has changed since"):
        pickle.loads(pickled).detect("Text")
    shutil.rmtree(folder)
    with pytest.raises(UserError, match="now gone"):
        pickle.loads(pickled).detect("Text")


def test_spacy_holds_the_spans_in_a_group(overfitted, detector, texts, tmp_path):
    spacy = pytest.importorskip("spacy")
    pytest.importorskip("propspan.detector.spacy_component")
    nlp = spacy.blank("en")
    nlp.add_pipe("propspan", config={"model": str(overfitted.folder)})
    nlp.to_disk(tmp_path)
    [doc] = spacy.load(tmp_path).pipe([texts[0]])
    restored = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    group = restored.spans["propaganda"]
    expected = detector.detect(texts[0]).spans
    assert [(span.text, span.label_) for span in group] == [(s.text, s.technique) for s in expected]
    assert list(group.attrs["scores"]) == [span.confidence for span in expected] != []


def test_importing_the_package_imports_nothing_heavy():
    code = "import sys, propspan; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "propspan" in modules
    assert {"numpy", "pandas", "pydantic", "regex", "torch"}.isdisjoint(modules)


def test_every_public_name_can_be_imported():
    assert [getattr(propspan, name).__name__ for name in propspan.__all__] == propspan.__all__
