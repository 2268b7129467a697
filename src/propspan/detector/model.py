"""A trained detector as it runs: its network, and the decoding that turns outputs into spans."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.detector.decoding import find_spans, label_sentences, sure_enough
from propspan.detector.manifest import Decoding, Manifest
from propspan.detector.reading import Extent, Reader, Reading
from propspan.detector.results import DetectedSentence, DetectedSpan
from propspan.nn.ranking import name_techniques


class Findings(NamedTuple):
    """What a model found in one text."""

    spans: tuple[DetectedSpan, ...]
    sentences: tuple[DetectedSentence, ...]


class Model:
    """A detector's manifest and network. `Detector` checks and prepares what users give it."""

    def __init__(self, manifest: Manifest, reader: Reader) -> None:
        self.manifest = manifest
        self.reader = reader

    @classmethod
    def load(cls, folder: Path, encoder: str | Path | None = None) -> Self:
        """Load a detector's folder, with its encoder from Hugging Face or from `encoder`."""
        manifest = Manifest.load(folder)
        architecture = manifest.architecture
        if encoder is not None:
            if not Path(encoder).is_dir():
                raise UserError(
                    f"{encoder} is not a folder. It should hold {architecture.encoder}."
                )
            architecture = architecture.model_copy(
                update={"encoder": str(encoder), "revision": None}
            )
        return cls(manifest, Reader(architecture, len(manifest.techniques), folder))

    def find(
        self, texts: Sequence[str], sentences: Sequence[Sequence[Extent]], threshold: float | None
    ) -> list[Findings]:
        """Find the spans of each text, and judge each of its given sentences."""
        decoding = self.manifest.decoding
        if threshold is not None:
            changes = {"threshold": threshold, "sentence_threshold": threshold}
            decoding = decoding.model_copy(update=changes)
        parts = zip(texts, sentences, self.reader.read(texts), strict=True)
        return [self._decode(text, extents, reading, decoding) for text, extents, reading in parts]

    def classify(self, text: str, extents: Sequence[Extent]) -> list[DetectedSpan]:
        """Name the technique of each given span."""
        [reading] = self.reader.read([text])
        if not reading.starts:
            raise UserError("The text is blank, so its spans have no technique")
        named = name_techniques(extents, reading.classify(extents), self.manifest.techniques)
        return [_with_text(span, text) for span in named]

    def _decode(
        self, text: str, extents: Sequence[Extent], reading: Reading, decoding: Decoding
    ) -> Findings:
        candidates = find_spans(reading, decoding, self.manifest.techniques)
        spans = sure_enough(candidates, decoding.threshold)
        labels = label_sentences(reading, extents, spans, decoding)
        sentences = (
            DetectedSentence(start, end, text[start:end], flagged, confidence)
            for (start, end), (flagged, confidence) in zip(extents, labels, strict=True)
        )
        return Findings(tuple(_with_text(span, text) for span in spans), tuple(sentences))


def _with_text(span: Span, text: str) -> DetectedSpan:
    assert span.technique is not None and span.confidence is not None
    return DetectedSpan(
        span.start, span.end, text[span.start : span.end], span.technique, span.confidence
    )
