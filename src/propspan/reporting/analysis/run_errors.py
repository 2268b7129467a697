"""The job that analyses one run's errors, in each task that it does."""

import json
from pathlib import Path

from propspan.data.corpora.corpus import Corpus
from propspan.reporting.analysis.chosen import EPOCHS, chosen_predictions
from propspan.reporting.analysis.error_report import report_spans, report_techniques
from propspan.reporting.ledger import RunName


def analyse_errors(output: Path, name: str, run: Path, collected: Path, corpus: Path) -> None:
    """Write the tables and figures of errors, at the epoch that the study's tables report."""
    experiment, corpus_name, _ = RunName.parse(name)
    loaded = Corpus.load(corpus)
    split, gold = loaded.evaluation_name, {d.id: d.spans for d in loaded.evaluation}
    epochs = {}
    for task, field, report in (
        ("si", "spans", report_spans),
        ("tc", "classified", report_techniques),
    ):
        chosen = chosen_predictions(run, collected, (experiment, corpus_name, task), split)
        if chosen and any(gold.values()):
            epoch, predictions = chosen
            epochs[task] = epoch
            spans = {prediction.id: getattr(prediction, field) for prediction in predictions}
            report(output, spans, gold, f"Of {name} on the {split} split, after epoch {epoch}.")
    (output / EPOCHS).write_text(json.dumps(epochs) + "\n")
