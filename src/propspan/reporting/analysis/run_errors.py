"""The job that analyses one run's errors, in each task that it does."""

from pathlib import Path

from propspan.data.corpora.corpus import Corpus
from propspan.reporting.analysis.chosen import chosen_predictions
from propspan.reporting.analysis.error_report import report_spans, report_techniques


def analyse_errors(output: Path, name: str, run: Path, score: Path, corpus: Path) -> None:
    loaded = Corpus.load(corpus)
    split, gold = loaded.evaluation_name, {d.id: d.spans for d in loaded.evaluation}
    for task, field, report in (
        ("si", "spans", report_spans),
        ("tc", "classified", report_techniques),
    ):
        if any(gold.values()) and (chosen := chosen_predictions(run, score, task, split)):
            epoch, predictions = chosen
            spans = {prediction.id: getattr(prediction, field) for prediction in predictions}
            report(output, spans, gold, f"Of {name} on the {split} split, after epoch {epoch}.")
