"""The job after training: choose the decoding on validation data, and predict with it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import Any

from safetensors.torch import load_file, save_file
from sklearn.linear_model import LogisticRegression

from propspan.core.document import Document, Prediction, Span
from propspan.detector import decoding as decode
from propspan.detector.manifest import Decoding, Digests, Manifest, weights_digest
from propspan.detector.reading import Reader, Reading
from propspan.nn.ranking import name_techniques
from propspan.nn.weights import WEIGHTS
from propspan.scoring.metrics import SCORERS
from propspan.systems.detector import Settings, Tuning
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run
from propspan.training.thresholds import best_threshold

INSIDE = (0.1, 0.15, 0.2, 0.3, 0.45)
SHARES_OF_PEAK = (0.0, 0.35, 0.45)
GAPS = (0, 2)
THRESHOLDS = tuple(round(0.025 * step, 3) for step in range(4, 37))
SECOND_TECHNIQUE = (0.25, 0.3, 0.35, 0.4)
NESTED = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)


@dataclass(frozen=True)
class Split:
    """A split that the network has read, on which decodings can be tried cheaply."""

    documents: Sequence[Document]
    readings: Sequence[Reading]
    techniques: Sequence[str]

    def candidates(self, decoding: Decoding) -> list[list[Span]]:
        return [decode.find_spans(reading, decoding, self.techniques) for reading in self.readings]

    def f1(self, task: str, candidates: list[list[Span]], threshold: float) -> float:
        found = zip(self.documents, candidates, strict=True)
        predicted = {document.id: decode.sure_enough(spans, threshold) for document, spans in found}
        gold = {document.id: document.spans for document in self.documents}
        return SCORERS[task](predicted, gold).official.f1

    def predict(self, decoding: Decoding) -> list[Prediction]:
        predictions = []
        for document, reading, candidates in zip(
            self.documents, self.readings, self.candidates(decoding), strict=True
        ):
            spans = decode.sure_enough(candidates, decoding.threshold)
            extents = [(sentence.start, sentence.end) for sentence in document.sentences]
            labels = decode.label_sentences(reading, extents, spans, decoding)
            sentences = tuple(
                replace(sentence, flagged=flagged, confidence=confidence)
                for sentence, (flagged, confidence) in zip(document.sentences, labels, strict=True)
            )
            given = [(span.start, span.end) for span in document.spans]
            classified = name_techniques(given, reading.classify(given), self.techniques)
            predictions.append(Prediction(document.id, sentences, tuple(spans), classified))
        return predictions


def tune(output: Path, settings: Settings, run: Run, trained: Path) -> None:
    """Predict for each listed epoch, and leave the best on validation data as a detector."""
    techniques, task = tuple(run.corpus.techniques), settings.tuning.task
    tried = []
    for epoch in sorted(settings.epochs):
        weights = _halved(trained / f"epoch-{epoch}", output)
        reader = Reader(settings.architecture, len(techniques), weights)
        splits = {
            name: Split(documents, reader.read([d.text for d in documents]), techniques)
            for name, documents in run.corpus.predicted.items()
        }
        validation = splits["validation"]
        decoding = choose_decoding(validation, settings.tuning)
        for name, split in splits.items():
            write_predictions(output, name, epoch, split.predict(decoding))
        f1 = validation.f1(task, validation.candidates(decoding), decoding.threshold)
        tried.append((f1, epoch, decoding))

    _, epoch, decoding = max(tried, key=lambda trial: trial[0])
    _halved(trained / f"epoch-{epoch}", output)
    digests = Digests(weights=weights_digest(output), encoder=reader.network.encoder_digest)
    Manifest(
        architecture=settings.architecture,
        techniques=techniques,
        digests=digests,
        decoding=decoding,
    ).save(output)
    chosen = {name: value for name, value in decoding if not isinstance(value, tuple)}
    Record.load(trained).with_notes(**chosen, kept_epoch=epoch).save(output)


def choose_decoding(validation: Split, tuning: Tuning) -> Decoding:
    trials, allowed = [], [t for t in THRESHOLDS if t >= tuning.least_threshold]
    for inside, share, gap in product(INSIDE, SHARES_OF_PEAK, GAPS):
        decoding = _calibrate_spans(
            validation, Decoding(inside=inside, share_of_peak=share, gap=gap)
        )
        candidates = validation.candidates(decoding)
        f1, threshold = best_threshold(
            {t: validation.f1(tuning.task, candidates, t) for t in allowed}
        )
        trials.append((f1, decoding.model_copy(update={"threshold": threshold})))
    decoding = max(trials, key=lambda trial: trial[0])[1]

    decoding = _best(
        decoding,
        ({"second_technique": s, "nested": n} for s, n in product(SECOND_TECHNIQUE, NESTED)),
        lambda trial: validation.f1("flc", validation.candidates(trial), trial.threshold),
    )
    return _tune_sentences(validation, decoding)


def _calibrate_spans(validation: Split, decoding: Decoding) -> Decoding:
    evidence, truths = [], []
    for document, reading in zip(validation.documents, validation.readings, strict=True):
        for passage in decode.find_passages(reading, decoding):
            evidence.append(decode.span_evidence(reading, passage))
            truths.append(any(map(Span(*reading.extent(passage)).overlaps, document.spans)))
    calibration = _regress(evidence, truths, default=decoding.span_calibration)
    return decoding.model_copy(update={"span_calibration": calibration})


def _tune_sentences(validation: Split, decoding: Decoding) -> Decoding:
    pairs = list(zip(validation.documents, validation.readings, strict=True))
    evidence = [r.sentence_evidence((s.start, s.end)) for d, r in pairs for s in d.sentences]
    truths = [sentence.flagged for document, _ in pairs for sentence in document.sentences]
    calibration = _regress(evidence, truths, default=decoding.sentence_calibration)
    return decoding.model_copy(update={"sentence_calibration": calibration})


def _best(
    decoding: Decoding, changes: Iterable[dict[str, Any]], score: Callable[[Decoding], float]
) -> Decoding:
    return max((decoding.model_copy(update=change) for change in changes), key=score)


def _regress(
    evidence: list[list[float]], truths: list[bool], default: tuple[float, ...]
) -> tuple[float, ...]:
    if len(set(truths)) < 2:
        return default
    model = LogisticRegression().fit(evidence, truths)
    return tuple(round(float(value), 4) for value in (*model.intercept_, *model.coef_[0]))


def _halved(weights: Path, output: Path) -> Path:
    """Store the weights in float16 before tuning, so that what is scored is what users get."""
    save_file(
        {name: t.half() for name, t in load_file(weights / WEIGHTS).items()}, output / WEIGHTS
    )
    return output
