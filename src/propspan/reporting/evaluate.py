"""The job that scores a run."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from propspan.corpora.corpus import Corpus
from propspan.corpora.leakage import find_copies
from propspan.document import Document, Prediction, Sentence, lines_of
from propspan.errors import UserError
from propspan.labels import write_sentence_labels, write_spans
from propspan.receipt import Receipt
from propspan.scoring.metrics import score_flc, score_si, score_slc, score_tc
from propspan.scoring.scores import Scores
from propspan.training.record import Record, read_predictions


def evaluate(output: Path, run: Path, corpus: Path, description: dict[str, Any]) -> None:
    """Write the scores, a summary of the run, and its predictions in the organisers' formats."""
    gold, record, receipt = Corpus.load(corpus), Record.load(run), Receipt.of(run)
    fingerprints = json.loads((corpus / "fingerprints.json").read_bytes())
    rows = []
    for split, documents in gold.held_out.items():
        scored = {document.id: fingerprints[document.id] for document in documents}
        if copies := find_copies(scored, record.trained_on):
            articles = ", ".join(sorted({copy.article for copy in copies}))
            raise UserError(f"{run} is not scored: it was trained on {split} articles {articles}")
        for epoch, predictions in read_predictions(run, split):
            stem = output / f"{split}-epoch-{epoch}"
            rows += [
                {"task": task, "split": split, "epoch": epoch, "metric": metric, "value": value}
                for task, scores in _tasks(predictions, documents, gold.sentence_classes, stem)
                for metric, value in scores.as_metrics().items()
            ]
    summary = description | record.model_dump(exclude={"trained_on"})
    summary |= receipt.model_dump(exclude={"inputs", "content"})
    summary |= {"digest": receipt.content, "data_digests": receipt.inputs}
    (output / "run.json").write_text(json.dumps(summary))
    (output / "scores.json").write_text(json.dumps(rows))


def _tasks(
    predictions: Sequence[Prediction],
    documents: Sequence[Document],
    sentence_classes: tuple[str, str],
    stem: Path,
) -> Iterator[tuple[str, Scores]]:
    """Score and write out each task that the predictions answer."""
    if [prediction.id for prediction in predictions] != [document.id for document in documents]:
        raise ValueError(f"The predictions for {stem.name} do not cover the split's articles")
    gold = {document.id: document.spans for document in documents}

    if predictions[0].sentences is not None:
        pairs = zip(documents, predictions, strict=True)
        labels = {d.id: _every_line(d, prediction.sentences or ()) for d, prediction in pairs}
        gold_labels = {d.id: _every_line(d, d.sentences) for d in documents}
        write_sentence_labels(stem.with_suffix(".slc.tsv"), labels)
        yield "slc", score_slc(labels, gold_labels, sentence_classes)
    if predictions[0].spans is not None:
        found = {prediction.id: prediction.spans or () for prediction in predictions}
        write_spans(stem.with_suffix(".si.tsv"), found, techniques=False)
        yield "si", score_si(found, gold)
        write_spans(stem.with_suffix(".flc.tsv"), found, techniques=True)
        yield "flc", score_flc(found, gold)
    if predictions[0].classified is not None:
        classified = {prediction.id: prediction.classified or () for prediction in predictions}
        write_spans(stem.with_suffix(".tc.tsv"), classified, techniques=True)
        yield "tc", score_tc(classified, gold)


def _every_line(document: Document, sentences: Sequence[Sentence]) -> dict[int, bool]:
    """The official metric counts blank lines too."""
    flagged = {sentence.line for sentence in sentences if sentence.flagged}
    return {line: line in flagged for line, _ in enumerate(lines_of(document.text), start=1)}
