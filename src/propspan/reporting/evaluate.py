"""The job that scores a run."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from propspan.core.document import Document, Prediction, Sentence, lines_of
from propspan.core.errors import UserError
from propspan.core.receipt import Receipt
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.leakage import find_copies, load_fingerprints
from propspan.labels import write_sentence_labels, write_spans
from propspan.reporting.tallies import as_json
from propspan.scoring.metrics import SCORERS, score_slc
from propspan.scoring.scores import Scores
from propspan.training.record import Record, read_predictions


def evaluate(
    output: Path, run: Path, training: Path, corpus: Path, description: dict[str, Any]
) -> None:
    """Write the scores, a summary of the run, and its predictions in the organisers' formats."""
    gold, record, receipt = Corpus.load(corpus), Record.load(run), Receipt.of(training)
    rows, tallies = [], []
    for split, documents in gold.predicted.items():
        if copies := find_copies(load_fingerprints(corpus, documents), record.trained_on):
            articles = ", ".join(sorted({copy.article for copy in copies}))
            raise UserError(f"{run} is not scored: it was trained on {split} articles {articles}")
        for epoch, predictions in read_predictions(run, split):
            if [p.id for p in predictions] != [document.id for document in documents]:
                raise ValueError(f"The predictions of {run} do not cover the {split} articles")
            for task, answer in answers_of(predictions, documents).items():
                _write(output / f"{split}-epoch-{epoch}.{task}.tsv", task, answer)
                key = {"task": task, "split": split, "epoch": epoch}
                if split in gold.held_out:
                    metrics = score_answer(task, answer, documents, gold).as_metrics()
                    rows += [key | {"metric": name, "value": metrics[name]} for name in metrics]
                if split == gold.evaluation_name:
                    tallies.append(key | {"articles": _by_article(task, answer, gold)})
    summary = description | record.model_dump(exclude={"trained_on"})
    summary |= receipt.model_dump(exclude={"inputs", "content"})
    summary |= {"digest": Receipt.of(run).content, "data_digests": receipt.inputs}
    (output / "run.json").write_text(json.dumps(summary))
    (output / "scores.json").write_text(json.dumps(rows))
    (output / "tallies.json").write_text(json.dumps(tallies))


def answers_of(predictions: Sequence[Prediction], documents: Sequence[Document]) -> dict[str, Any]:
    """For each task that the system does, its answer as the scorers take it."""
    answers: dict[str, Any] = {}
    if predictions[0].sentences is not None:
        pairs = zip(documents, predictions, strict=True)
        answers["slc"] = {d.id: _every_line(d, p.sentences or ()) for d, p in pairs}
    if predictions[0].spans is not None:
        answers["si"] = {p.id: p.spans for p in predictions}
        if all(span.technique for p in predictions for span in p.spans or ()):
            answers["flc"] = answers["si"]
    if predictions[0].classified is not None:
        answers["tc"] = {p.id: p.classified for p in predictions}
    return answers


def _write(path: Path, task: str, answer: Any) -> None:
    if task == "slc":
        write_sentence_labels(path, answer)
    else:
        write_spans(path, answer, techniques=task != "si")


def score_answer(task: str, answer: Any, documents: Sequence[Document], corpus: Corpus) -> Scores:
    if task == "slc":
        labels = {document.id: _every_line(document, document.sentences) for document in documents}
        return score_slc(answer, labels, corpus.sentence_classes)
    spans = {document.id: document.spans for document in documents}
    return SCORERS[task](answer, spans)


def _by_article(task: str, answer: Any, corpus: Corpus) -> dict[str, list[Any]]:
    return {
        d.id: as_json(score_answer(task, {d.id: answer[d.id]}, [d], corpus))
        for d in corpus.evaluation
    }


def _every_line(document: Document, sentences: Sequence[Sentence]) -> dict[int, bool]:
    """The official metric counts blank lines too."""
    flagged = {sentence.line for sentence in sentences if sentence.flagged}
    return {line: line in flagged for line, _ in enumerate(lines_of(document.text), start=1)}
