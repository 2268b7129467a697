"""The detector as users call it, with a tiny model that knows a few articles by heart."""

import json
import re
import shutil
import textwrap
from itertools import count, islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from propspan import Article, Detector, UserError
from propspan.detector.results import MOST_CHARACTERS


@pytest.fixture(scope="module")
def detector(overfitted):
    return Detector.load(overfitted.folder)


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
    text = " ".join(reversed(texts[0].split()))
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
