"""A trained detector as it runs: its network, and the decoding that turns outputs into spans."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

from propspan.core.digests import digest_of
from propspan.core.errors import UserError
from propspan.core.hub import with_revision
from propspan.detector.decoding import (
    choose_spans,
    find_candidates,
    judge_sentences,
    technique_confidence,
)
from propspan.detector.manifest import MANIFEST, WEIGHTS, Manifest, weights_digest
from propspan.detector.reading import Extent, Reader
from propspan.detector.results import DetectedSentence, DetectedSpan
from propspan.detector.runtime.devices import choose_arithmetic
from propspan.nn.ranking import name_techniques


class Findings(NamedTuple):
    """What a model found in one text."""

    spans: tuple[DetectedSpan, ...]
    sentences: tuple[DetectedSentence, ...]


class Model:
    """A detector's manifest and network. `Detector` checks and prepares what users give it."""

    def __init__(self, manifest: Manifest, reader: Reader, digest: str) -> None:
        self.manifest = manifest
        self.reader = reader
        self.digest = digest
        """A short digest of the manifest and the weights, which tells one model from another."""

    @classmethod
    def load(
        cls,
        folder: Path,
        encoder: str | Path | None = None,
        device: str | None = None,
        precision: str | None = None,
    ) -> Self:
        """Load a detector's folder, with its encoder from Hugging Face or from `encoder`.

        Weights other than those that the manifest records are refused.
        """
        manifest, weights = Manifest.load(folder), weights_digest(folder)
        arithmetic = choose_arithmetic(device, precision)
        if manifest.digests and manifest.digests.weights != weights:
            raise UserError(
                f"The weights in {folder / WEIGHTS} are damaged, or are another detector's. "
                "Copy the detector's folder again or, for a released model, reinstall propspan."
            )
        architecture = manifest.architecture
        if encoder is not None:
            if not Path(encoder).is_dir():
                raise UserError(
                    f"{encoder} is not a folder. It should hold {architecture.encoder}."
                )
            architecture = architecture.model_copy(
                update={"encoder": str(encoder), "revision": None}
            )
        reader = Reader(architecture, len(manifest.techniques), folder, arithmetic, weights)
        if manifest.digests and manifest.digests.encoder != reader.network.encoder_digest:
            trained = with_revision(manifest.architecture.encoder, manifest.architecture.revision)
            raise UserError(
                f"{reader.network.encoder.file} and its tokenizer are not the encoder that this "
                f"detector was trained on. Name a folder that holds {trained} as the encoder or, "
                "if this is a download of it, delete the download so that it is fetched again."
            )
        if not (manifest.decoding.passages or reader.network.segment_head):
            raise UserError(f"The weights in {folder / WEIGHTS} are not those of its {MANIFEST}.")
        return cls(manifest, reader, digest_of([manifest.model_dump(), weights]))

    @property
    def threshold(self) -> float:
        """The least confidence of a span that is kept by default."""
        return self.manifest.decoding.threshold

    @property
    def languages(self) -> tuple[str, ...]:
        """The ISO 639-1 codes of the training articles, or none if they are not known."""
        return self.manifest.languages

    def find(
        self, texts: Sequence[str], sentences: Sequence[Sequence[Extent]], threshold: float | None
    ) -> list[Findings]:
        """Find the spans of each text, and judge each of its given sentences."""
        decoding = self.manifest.decoding
        if threshold is not None:
            decoding = decoding.model_copy(update={"threshold": threshold})
        findings = []
        for reading, extents in zip(self.reader.read(texts), sentences, strict=True):
            candidates = find_candidates(reading, extents, decoding)
            spans = choose_spans(reading.text, candidates, decoding, self.manifest.techniques)
            findings.append(Findings(spans, judge_sentences(reading, extents, spans, decoding)))
        return findings

    def classify(self, text: str, extents: Sequence[Extent]) -> list[DetectedSpan]:
        """Name the technique of each given span. Its confidence is that of the technique."""
        [reading] = self.reader.read([text])
        if not reading.starts:
            raise UserError("The text is blank, so its spans have no technique")
        spans = []
        for span in name_techniques(extents, reading.classify(extents), self.manifest.techniques):
            assert span.technique is not None and span.confidence is not None
            sure = technique_confidence(span.confidence, self.manifest.decoding.given_technique)
            words, confidence = (
                text[span.start : span.end],
                span.confidence if sure is None else sure,
            )
            spans.append(
                DetectedSpan(span.start, span.end, words, span.technique, confidence, sure)
            )
        return spans
