"""The job that scores a run."""

import csv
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
from propspan.reporting.ledger import LedgerEntry
from propspan.reporting.tallies import as_json
from propspan.scoring.metrics import SCORERS, score_slc
from propspan.scoring.scores import Scores
from propspan.training.record import Record, read_predictions

ORIGIN = {"commit", "libraries", "encoders", "kept", "started", "finished"}


def evaluate(
    output: Path, run: Path, training: Path, corpus: Path, description: dict[str, Any]
) -> None:
    """Write the run's entry for the ledger, and its predictions in the organisers' formats.

    The gold of each scored split lies beside them, so that `propspan compare` can take them.
    """
    gold, record, receipt = Corpus.load(corpus), Record.load(run), Receipt.of(training)
    techniques = {s.technique for d in (*gold.train, *gold.evaluation) for s in d.spans}
    rows, tallies = [], []
    for split, documents in gold.predicted.items():
        if copies := find_copies(load_fingerprints(corpus, documents), record.trained_on):
            articles = ", ".join(sorted({copy.article for copy in copies}))
            raise UserError(f"{run} is not scored: it was trained on {split} articles {articles}")
        if split in gold.held_out:  # These rows name every article, also those without spans.
            _write(output / f"{split}-gold.slc.tsv", "slc", _gold("slc", documents))
        for epoch, predictions in read_predictions(run, split):
            if [p.id for p in predictions] != [document.id for document in documents]:
                raise ValueError(f"The predictions of {run} do not cover the {split} articles")
            answers = answers_of(predictions, documents)
            if len(techniques) < 2:  # With nothing to choose from, any answer is right.
                answers.pop("tc", None)
            for task, answer in answers.items():
                _write(output / f"{split}-epoch-{epoch}.{task}.tsv", task, answer)
                key = {"task": task, "split": split, "epoch": epoch}
                if split in gold.held_out:
                    _write(output / f"{split}-gold.{task}.tsv", task, _gold(task, documents))
                    metrics = score_answer(task, answer, documents, gold).as_metrics()
                    rows += [key | {"metric": name, "value": metrics[name]} for name in metrics]
                if split == gold.evaluation_name:
                    tallies.append(key | {"articles": _by_article(task, answer, gold)})
    summary = description | record.model_dump(exclude={"trained_on"})
    summary |= receipt.model_dump(include=ORIGIN) | {"recipe": receipt.recipe}
    summary |= {"digest": Receipt.of(run).content, "data_digests": receipt.inputs}
    (output / "run.json").write_text(json.dumps(summary))
    (output / "scores.json").write_text(json.dumps(rows))
    with (corpus / "dropped.csv").open(encoding="utf-8", newline="") as file:
        dropped = list(csv.DictReader(file))
    entry = LedgerEntry(run=summary, scores=rows, tallies=tallies, dropped=dropped)
    entry.save(output / "run.json.gz")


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
    """Score a system's answer to one task against the documents' gold labels."""
    if task == "slc":
        return score_slc(answer, _gold(task, documents), corpus.sentence_classes)
    return SCORERS[task](answer, _gold(task, documents))


def _gold(task: str, documents: Sequence[Document]) -> dict[str, Any]:
    return {d.id: _every_line(d, d.sentences) if task == "slc" else d.spans for d in documents}


def _by_article(task: str, answer: Any, corpus: Corpus) -> dict[str, list[Any]]:
    return {
        d.id: as_json(score_answer(task, {d.id: answer[d.id]}, [d], corpus))
        for d in corpus.evaluation
    }


def _every_line(document: Document, sentences: Sequence[Sentence]) -> dict[int, bool]:
    """The official metric counts blank lines too."""
    flagged = {sentence.line for sentence in sentences if sentence.flagged}
    return {line: line in flagged for line, _ in enumerate(lines_of(document.text), start=1)}
