"""Find spans with a finished detector.

Nothing is trained or tuned. The spans lose their techniques, since another corpus has others.
"""

from pathlib import Path

from tqdm import tqdm

from propspan.core.document import Prediction, Span
from propspan.core.errors import UserError
from propspan.detector.api import Detector
from propspan.detector.results import Article
from propspan.systems.transfer import Settings
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run


def train(output: Path, settings: Settings, run: Run) -> None:
    """Predict the reported split. An article that the detector turns away gets no spans."""
    documents, turned_away = run.corpus.evaluation, list[str]()
    detector = Detector.load(run.unspoiled_detector())
    detections = detector.detect_all(
        (Article(document.id, document.text) for document in documents),
        settings.threshold,
        on_fault=turned_away.append,
    )
    found = {
        detection.id: tuple(Span(span.start, span.end) for span in detection.spans)
        for detection in tqdm(detections, run.name, len(documents), mininterval=2)
    }
    if len(turned_away) > len(documents) / 2:
        raise UserError(f"{run.name}: most articles were turned away, such as {turned_away[0]}")
    predictions = [Prediction(d.id, spans=found.get(d.id, ())) for d in documents]
    write_predictions(output, run.corpus.evaluation_name, 1, predictions)
    notes = {"turned_away": float(len(turned_away))}
    run.finish(output, Record(device=str(detector.model.reader.arithmetic), notes=notes))
