"""A trained detector as it runs: its network, and the decoding that turns outputs into spans."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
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
from propspan.detector.manifest import WEIGHTS, Manifest, weights_digest
from propspan.detector.reading import Extent, Reader, Reading
from propspan.detector.released import MANIFEST
from propspan.detector.results import DetectedSentence, DetectedSpan
from propspan.detector.runtime.devices import choose_arithmetic
from propspan.detector.sections import Section, sections_of
from propspan.nn.ranking import name_techniques


class Text(NamedTuple):
    """A clean text with its sentences, and its language if that is known."""

    text: str
    sentences: Sequence[Extent]
    language: str | None = None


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
                f"{reader.network.encoder.source} and its tokenizer are not the encoder that this "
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
        """The ISO 639-1 codes of what it reads, or none if they are not known."""
        return self.manifest.languages

    def find(self, texts: Sequence[Text], threshold: float | None) -> list[Findings]:
        """Find the spans of each text, and judge each of its given sentences."""
        cut = [list(sections_of(text.text, text.sentences)) for text in texts]
        # Most texts have one section, and those are read together.
        openings = self.reader.read(
            [text.text[: sections[0].end] for text, sections in zip(texts, cut, strict=True)],
            [text.language for text in texts],
        )
        return [self._find(*each, threshold) for each in zip(texts, cut, openings, strict=True)]

    def classify(
        self, text: str, extents: Sequence[Extent], language: str | None = None
    ) -> list[DetectedSpan]:
        """Name the technique of each given span. Its confidence is that of the technique."""
        [reading] = self.reader.read([text], [language])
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

    def _find(
        self, text: Text, sections: list[Section], opening: Reading, threshold: float | None
    ) -> Findings:
        """Join the findings of the sections, of which the first has been read."""
        decoding = self.manifest.decoding_for(text.language)
        if threshold is not None:
            decoding = decoding.model_copy(update={"threshold": threshold})
        spans: list[DetectedSpan] = []
        flags, confidences = [False] * len(text.sentences), [0.0] * len(text.sentences)
        later = (
            self.reader.read([text.text[s.start : s.end]], [text.language])[0] for s in sections[1:]
        )
        for (start, _, parts, first), reading in zip(
            sections, chain([opening], later), strict=True
        ):
            candidates = find_candidates(reading, parts, decoding)
            found = choose_spans(reading.text, candidates, decoding, self.manifest.techniques)
            spans += (replace(s, start=start + s.start, end=start + s.end) for s in found)
            for index, verdict in enumerate(
                judge_sentences(reading, parts, found, decoding), first
            ):
                flags[index] |= verdict.propaganda
                confidences[index] = max(confidences[index], verdict.confidence)
        sentences = (
            DetectedSentence(start, end, text.text[start:end], flag, confidence)
            for (start, end), flag, confidence in zip(
                text.sentences, flags, confidences, strict=True
            )
        )
        return Findings(tuple(spans), tuple(sentences))
