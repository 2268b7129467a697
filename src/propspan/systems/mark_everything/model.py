"""Mark each article as one span.

SI gives this much credit where texts are short and spans are long, so a score on such a corpus
means little without it.
"""

from pathlib import Path

from propspan.core.document import Prediction, Span
from propspan.systems.mark_everything import Settings
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run


def train(output: Path, settings: Settings, run: Run) -> None:
    """Predict the reported split."""
    predictions = [
        Prediction(document.id, spans=(Span(0, len(document.text)),) if document.text else ())
        for document in run.corpus.evaluation
    ]
    write_predictions(output, run.corpus.evaluation_name, 1, predictions)
    run.finish(output, Record(device="cpu, float32"))
