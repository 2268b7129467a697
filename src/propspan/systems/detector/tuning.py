"""The job after the adapters' training, which makes a finished detector of each listed epoch.

It trains the segment head over the frozen network, calibrates the confidences and chooses the
thresholds on the validation articles, and predicts. The best epoch is left as a detector's folder.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from safetensors.torch import load_file
from torch import Tensor

from propspan.core.document import Document
from propspan.data.corpora.translations import Translations
from propspan.detector.language import language_of
from propspan.detector.manifest import Decoding, Digests, Manifest, weights_digest
from propspan.detector.reading import SEGMENT_HEAD, Reader
from propspan.nn.weights import WEIGHTS, save_tensors
from propspan.systems.detector import Settings
from propspan.systems.detector.calibration import Split, calibration_errors, choose_decoding
from propspan.systems.detector.lifting import with_lifts
from propspan.systems.detector.segment_training import train_segment_head
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run

LEAST_LANGUAGE_SHARE = 0.05
"""A stray article in another language does not teach a detector that language."""


class Trial(NamedTuple):
    """The detector that one epoch gives."""

    score: float
    weights: Mapping[str, Tensor]
    manifest: Manifest
    notes: dict[str, float]


def tune(output: Path, settings: Settings, run: Run, trained: Path) -> None:
    """Predict for each listed epoch, and leave the best on validation data as a detector."""
    trials = (_try(output, settings, run, trained, epoch) for epoch in sorted(settings.epochs))
    best = max(trials, key=lambda trial: trial.score)
    save_tensors(best.weights, output / WEIGHTS)
    best.manifest.save(output)
    Record.load(trained).with_notes(**best.notes).save(output)


def languages_of(documents: Sequence[Document]) -> tuple[str, ...]:
    """The languages of a corpus, or none if that of most articles cannot be told."""
    counts = Counter(filter(None, (language_of(document.text) for document in documents)))
    if 2 * counts.total() < len(documents):
        return ()
    least = LEAST_LANGUAGE_SHARE * counts.total()
    return tuple(sorted(language for language, count in counts.items() if count >= least))


def _try(output: Path, settings: Settings, run: Run, trained: Path, epoch: int) -> Trial:
    techniques, tuning = tuple(run.corpus.techniques), settings.tuning

    def reader_of(weights: Mapping[str, Tensor]) -> Reader:
        save_tensors(weights, output / WEIGHTS)
        return Reader(settings.architecture, len(techniques), output)

    # Weights are rounded as they will be stored, so that what is scored is what users get.
    weights = _halved(load_file(trained / f"epoch-{epoch}" / WEIGHTS))
    head = train_segment_head(reader_of(weights), run, tuning)
    weights |= _halved(head.state_dict(prefix=SEGMENT_HEAD))
    reader = reader_of(weights)

    untuned = Decoding(temperature=tuning.temperature)
    splits = {
        name: Split(documents, reader.read([d.text for d in documents]), techniques, untuned)
        for name, documents in run.corpus.predicted.items()
    }
    decoding = choose_decoding(splits["validation"], tuning)
    for name, split in splits.items():
        write_predictions(output, name, epoch, list(split.predict(decoding)))
    manifest = Manifest(
        architecture=settings.architecture,
        techniques=techniques,
        languages=languages_of(run.corpus.train),
        digests=Digests(weights=weights_digest(output), encoder=reader.network.encoder_digest),
        decoding=decoding,
    )
    notes = calibration_errors(splits[run.corpus.evaluation_name], decoding) | {
        "threshold": decoding.threshold,
        "second_technique": decoding.second_technique,
        "kept_epoch": epoch,
    }
    if run.translations_folder:
        translations, others = Translations.load(run.translations_folder), tuning.other_languages
        manifest, counts = with_lifts(manifest, reader, translations, others)
        notes |= counts
    score = splits["validation"].score(tuning.task, decoding)
    return Trial(score, weights, manifest, notes)


def _halved(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {name: tensor.half() for name, tensor in weights.items()}
