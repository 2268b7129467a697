"""The job after training: choose the threshold on validation data, and predict with it."""

from pathlib import Path

from propspan.core.document import Prediction
from propspan.scoring.metrics import score_si
from propspan.systems.shared.enumeration.proposals import THRESHOLDS, Proposals
from propspan.systems.shared.enumeration.terms import load_terms, save_terms
from propspan.systems.span_enumeration import Settings
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run
from propspan.training.thresholds import best_threshold


def tune(output: Path, settings: Settings, run: Run, trained: Path) -> None:
    """Predict for each listed epoch, and keep the terms of the best, for a technique model."""
    gold = {document.id: document.spans for document in run.corpus.validation}
    thresholds = [settings.tuning.threshold] if settings.tuning.threshold else THRESHOLDS
    tried = []
    for epoch in sorted(settings.epochs):
        terms = load_terms(trained, epoch)
        proposals = {
            document.id: Proposals.of(document.text, terms.get(document.id))
            for split in run.corpus.predicted.values()
            for document in split
        }
        scores = {
            threshold: score_si(
                {id: proposals[id].spans(threshold) for id in gold}, gold
            ).official.f1
            for threshold in thresholds
        }
        _, threshold = best_threshold(scores)
        tried.append((scores[threshold], epoch, threshold))
        for name, split in run.corpus.predicted.items():
            predictions = [Prediction(d.id, spans=proposals[d.id].spans(threshold)) for d in split]
            write_predictions(output, name, epoch, predictions)

    _, epoch, threshold = max(tried, key=lambda trial: trial[0])
    save_terms(load_terms(trained, epoch), output, epoch)
    Record.load(trained).with_notes(kept_epoch=epoch, threshold=threshold).save(output)
