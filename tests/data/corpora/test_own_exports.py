"""Corpora as annotation tools export them."""

import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import PROJECT
from support.own_corpora import annotation, own_documents, write_files

from propspan import Detector
from propspan.core.errors import UserError
from propspan.core.techniques import SEMEVAL
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.own.build import build_own_corpus
from propspan.data.corpora.own.corpus import read_own
from propspan.data.corpora.settings import OwnCorpus
from propspan.detector.outputs.formats import write
from propspan.detector.results import DetectedSpan, Detection
from propspan.systems.detector import Settings
from propspan.systems.detector.model import train
from propspan.systems.detector.tuning import tune
from propspan.training.run import Run

EXPORTS = Path(__file__).with_name("exports")
TEXT = "Those crooks\nlied again."
CROOKS = (6, 12, "crooks", "Insult")


def read(folder, format, files, **settings):
    """The spans' labels and texts by article, and the notes."""
    notes = []
    corpus = read_own(
        OwnCorpus(folder=write_files(folder, files), format=format, **settings), notes.append
    )
    return {d.id: [(s.technique, d.text_of(s)) for s in d.spans] for d in corpus.documents}, notes


@pytest.mark.parametrize("format", ["jsonl", "doccano", "label-studio"])
@pytest.mark.parametrize("path", sorted(EXPORTS.iterdir()), ids=lambda path: path.stem)
def test_each_shape_of_row_gives_its_span_once(tmp_path, path, format):
    spans, _ = read(tmp_path, format, {path.name: path.read_text("utf-8")})
    assert list(spans.values()) == [[("Insult", "crooks")]] * 20


def test_each_article_may_count_emoji_once_or_twice(tmp_path):
    rows = [
        {"text": f"🔥🔥 crooks 🔥 lied {n}", "label": [[3 + extra, 11 + extra * 3 // 2, "A"]]}
        for n, extra in enumerate([0, 2] * 3)
    ]
    spans, _ = read(tmp_path, "doccano", {"admin.jsonl": "\n".join(map(json.dumps, rows))})
    assert list(spans.values()) == [[("A", "crooks 🔥")]] * 6


@pytest.mark.parametrize(("format", "text"), [("doccano", "骗子"), ("jsonl", "子啊")])
def test_where_the_spans_cannot_tell_the_format_decides_the_unit(tmp_path, format, text):
    row = json.dumps({"text": "🔥他们骗子啊", "label": [[4, 6, "A"]]})
    spans, _ = read(tmp_path, format, {"a.jsonl": f"{row}\n" * 5}, whole_words=False)
    assert spans["a.jsonl:1"] == [("A", text)]


def export(*annotations):
    """A task with these annotations, whose id is 0, and five plain ones."""
    submitted = [list(annotations), *[[annotation(CROOKS)]] * 5]
    tasks = [
        {"id": id, "annotations": each, "drafts": [], "predictions": [7], "data": {"text": TEXT}}
        for id, each in enumerate(submitted)
    ]
    return {"project-1-at-2024-03-05.json": json.dumps(tasks, indent=2)}


@pytest.mark.parametrize(
    ("annotations", "expected"),
    [
        ([annotation()], []),
        ([annotation((6, 17, r"crooks\nlied", "Insult"))], [("Insult", "crooks lied")]),
        ([annotation((*CROOKS, "Heat"))], [("Heat", "crooks"), ("Insult", "crooks")]),
        ([annotation(CROOKS), annotation(CROOKS, id=2)], [("Insult", "crooks")]),
        ([annotation(CROOKS), annotation(ground_truth=True)], []),
        ([annotation(was_cancelled=True), annotation(CROOKS)], [("Insult", "crooks")]),
        ([annotation(result=[{"type": "relation"}, {"type": "choices", "value": {}}])], []),
    ],
)
def test_the_annotation_that_counts(tmp_path, annotations, expected):
    spans, notes = read(tmp_path, "label-studio", export(*annotations))
    assert (spans["0"], notes) == (expected, [])


def test_annotations_that_differ_are_a_fault(tmp_path):
    with pytest.raises(UserError, match="item 1: its 2 annotations differ"):
        read(tmp_path, "label-studio", export(annotation(CROOKS), annotation()))


@pytest.mark.parametrize(
    "annotations",
    [
        [],
        [annotation(was_cancelled=True)],
        [annotation(CROOKS, parent_prediction=7, lead_time=None)],
    ],
    ids=["untouched", "skipped", "copied from a prediction"],
)
def test_a_task_that_nobody_labelled_is_left_out_with_a_note(tmp_path, annotations):
    spans, [note] = read(tmp_path, "label-studio", export(*annotations))
    assert "0" not in spans and "item 1: nobody has labelled" in note


def minimal(id, **keys):
    return {"text": TEXT, "id": id, "annotator": 1, "annotation_id": id, "lead_time": 9.5} | keys


def test_json_min_under_any_tag_name_and_without_spans(tmp_path):
    value = annotation(CROOKS)["result"][0]["value"]
    rows = [minimal(id, technique=[value]) for id in range(1, 6)]
    rows += [minimal(6), minimal(7, annotation_id=None, lead_time=None)]
    spans, [_] = read(tmp_path, "label-studio", {"a.json": json.dumps(rows)})
    assert (spans["1"], spans["6"], "7" in spans) == ([("Insult", "crooks")], [], False)
    with pytest.raises(UserError, match="may be a copy of a prediction"):
        read(tmp_path, "label-studio", {"a.json": json.dumps([minimal(1, lead_time=None)])})


def written(format, detections):
    out = io.BytesIO()
    write(format, detections, (), out)
    return out.getvalue().decode()


@pytest.mark.parametrize(
    ("name", "format", "cause"),
    [
        ("tasks.json", "label-studio", "predictions are no labels"),
        ("results.jsonl", "jsonl", "a detector's result"),
        ("results.json", "json", "a detector's result"),
    ],
)
def test_uncorrected_predictions_are_no_corpus(tmp_path, name, format, cause):
    span = DetectedSpan(*CROOKS, 0.9)
    found = [Detection(str(id), TEXT, (span,), (), converted=True) for id in range(9)]
    with pytest.raises(UserError, match=cause):
        read(tmp_path, "label-studio", {name: written(format, found)})


def test_the_manual_s_labelling_config_fits_the_tasks():
    manual = (PROJECT / "docs/corpora.md").read_text("utf-8")
    labels, text = ElementTree.fromstring(manual.split("```xml")[1].split("```")[0])
    found = Detection("a", TEXT, (DetectedSpan(*CROOKS, 0.9),), ())
    [task] = json.loads(written("label-studio", [found]))
    [region] = task["predictions"][0]["result"]
    assert (region["from_name"], region["to_name"]) == (labels.get("name"), text.get("name"))
    assert task["data"][text.get("value").removeprefix("$")] == TEXT
    assert tuple(label.get("value") for label in labels) == SEMEVAL


def test_corrected_predictions_train_a_detector(tmp_path, encoders, capsys):
    """The annotator keeps the true spans, deletes a false one, and adds one that was missed."""
    documents = [document for document in own_documents() if len(document.spans) > 1]
    found = []
    for document in documents:
        spans = [
            DetectedSpan(s.start, s.end, document.text_of(s), s.technique, 0.9)
            for s in document.spans[1:]
        ]
        false = DetectedSpan(0, 3, document.text[:3], "Doubt", 0.5)
        found.append(Detection(document.id, document.text, (false, *spans), ()))
    tasks = json.loads(written("label-studio", found))
    for number, (task, document) in enumerate(zip(tasks, documents, strict=True)):
        missed = document.spans[0]
        added = (missed.start, missed.end, document.text_of(missed), missed.technique)
        submitted = annotation(added, parent_prediction=number)
        [prediction] = task["predictions"]
        submitted["result"] += [r | {"origin": "prediction"} for r in prediction["result"][1:]]
        task |= {"id": number, "annotations": [submitted], "predictions": [number]}
    folder = write_files(tmp_path / "corrected", {"project-1.json": json.dumps(tasks)})
    built, trained, tuned = (tmp_path / name for name in ("built", "trained", "tuned"))
    for each in (built, trained, tuned):
        each.mkdir()

    build_own_corpus(built, OwnCorpus(folder=folder, format="label-studio"))
    gold = {document.id: set(document.spans) for document in documents}
    assert all(set(d.spans) == gold[d.id] for d in Corpus.load(built).documents)
    total = sum(len(document.spans) for document in documents)
    assert f"{total - len(documents)} of {total} spans are predictions" in capsys.readouterr().out

    run = Run(name="corrected", seed=1, corpus_folder=built)
    settings = Settings(
        encoder=encoders["bert"],
        frozen_layers=1,
        window=64,
        context=8,
        epochs=[1],
        learning_rate=5e-3,
    )
    train(trained, settings, run)
    tune(tuned, settings, run, trained)
    assert sorted(Detector.load(tuned).techniques) == ["Heat", "Insult", "Trick"]


WORDS = ["Those", "vile", "crooks", "liars", "do", "n't", "(", "ever", ")", "stop", "."]


def tagged(tags, columns=" "):
    tags = [tag if tag == "O" else f"{tag}-Name calling" for tag in tags.ljust(len(WORDS), "O")]
    return "".join(f"{word}{columns}{tag}\n" for word, tag in zip(WORDS, tags, strict=True))


@pytest.mark.parametrize("tags", ["OBIB", "OIIB", "OBES", "OBLU"])
@pytest.mark.parametrize("columns", ["\t", " NN B-NP "])
def test_conll_in_each_scheme(tmp_path, tags, columns):
    article = f"-DOCSTART- -X- O\n\n# a comment\n{tagged(tags, columns)}\n{tagged('')}\n"
    folder = write_files(tmp_path, {"all.conll": (article * 5).replace("\n", "\r\n")})
    documents = read_own(OwnCorpus(folder=folder, format="conll")).documents
    assert len(documents) == 5
    first = documents[0]
    assert first.text == "\n".join(["Those vile crooks liars don't (ever) stop."] * 2)
    assert [first.text_of(span) for span in first.spans] == ["vile crooks", "liars"]
    assert first.spans[0].technique == "Name calling"
    assert [sentence.flagged for sentence in first.sentences] == [True, False]


def test_conll_without_marked_articles(tmp_path):
    two_blocks = f"{tagged('OB')}\n{tagged('OB')}\n"
    spans, notes = read(tmp_path / "a", "conll", {f"{n}.conll": two_blocks for n in range(5)})
    assert (len(spans), notes) == (5, [])
    export = "-DOCSTART- -X- O\n" + two_blocks * 5
    spans, [note] = read(tmp_path / "b", "conll", {"result.conll": export})
    assert len(spans) == 10 and "blank lines" in note


def test_a_conll_line_without_a_tag_is_a_fault(tmp_path):
    with pytest.raises(UserError, match=r"a\.conll:2: expected a token and a tag"):
        read(tmp_path, "conll", {"a.conll": "Those O\ncrooks Insult\n"})
