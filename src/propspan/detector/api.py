"""The detector as Python users call it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from propspan.detector.decoding import find_spans, label_sentences, sure_enough
from propspan.detector.manifest import Decoding, Manifest, find_detector
from propspan.detector.reading import Reader, Reading
from propspan.detector.results import (
    MOST_CHARACTERS,
    Article,
    DetectedSentence,
    DetectedSpan,
    Detection,
)
from propspan.detector.sentences import split_sentences
from propspan.document import Span
from propspan.errors import UserError
from propspan.nn.ranking import name_techniques

CHARACTERS_AT_ONCE = 100_000
ARTICLES_AT_ONCE = 1_000


class Detector:
    """
    >>> detector = Detector.load()
    >>> detector.detect("These traitors are bleeding our great nation dry.").spans
    """

    def __init__(self, manifest: Manifest, reader: Reader) -> None:
        self.manifest = manifest
        self.reader = reader

    @classmethod
    def load(cls, model: str | Path = "accurate", encoder: str | Path | None = None) -> Self:
        """Load a released model by name, or a trained one from its folder.

        Its base encoder comes from Hugging Face, unless `encoder` names a folder that holds it.
        """
        folder = find_detector(model)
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

    @property
    def techniques(self) -> tuple[str, ...]:
        return self.manifest.techniques

    def detect(self, text: str, threshold: float | None = None) -> Detection:
        """Find the propaganda in a text. A higher threshold keeps fewer and surer spans."""
        [detection] = self.detect_all([Article("", text)], threshold)
        return detection

    def detect_all(
        self, articles: Iterable[Article], threshold: float | None = None
    ) -> Iterator[Detection]:
        """The same for many articles, in order. Only a few are in memory at a time."""
        decoding = self.manifest.decoding
        if threshold is not None:
            if not 0 <= threshold <= 1:
                raise UserError(f"The threshold must lie between 0 and 1, and is {threshold}")
            changes = {"threshold": threshold, "sentence_threshold": threshold}
            decoding = decoding.model_copy(update=changes)
        return (
            self._decode(article, reading, decoding)
            for group in _groups(articles)
            for article, reading in zip(
                group, self.reader.read([a.text for a in group]), strict=True
            )
        )

    def classify(self, text: str, extents: Sequence[tuple[int, int]]) -> list[DetectedSpan]:
        """Name the technique of each (start, end). Its confidence is that of the technique."""
        _check(Article("", text))
        extents = [(start, end) for start, end in extents]
        for start, end in extents:
            if not 0 <= start < end <= len(text):
                raise UserError(f"{start} to {end} is no span of a text of {len(text)} characters")
        if not extents:
            return []
        [reading] = self.reader.read([text])
        if not reading.starts:
            raise UserError("The text is blank, so its spans have no technique")
        return [
            _with_text(s, text)
            for s in name_techniques(extents, reading.classify(extents), self.techniques)
        ]

    def _decode(self, article: Article, reading: Reading, decoding: Decoding) -> Detection:
        text, extents = article.text, split_sentences(article.text)
        spans = sure_enough(find_spans(reading, decoding, self.techniques), decoding.threshold)
        labels = label_sentences(reading, extents, spans, decoding)
        sentences = (
            DetectedSentence(start, end, text[start:end], flagged, confidence)
            for (start, end), (flagged, confidence) in zip(extents, labels, strict=True)
        )
        return Detection(
            article.id, text, tuple(_with_text(s, text) for s in spans), tuple(sentences)
        )


def _with_text(span: Span, text: str) -> DetectedSpan:
    assert span.technique is not None and span.confidence is not None
    return DetectedSpan(
        span.start, span.end, text[span.start : span.end], span.technique, span.confidence
    )


def _groups(articles: Iterable[Article]) -> Iterator[list[Article]]:
    """Short articles are read together, because the encoder is slow on a few tokens."""
    group: list[Article] = []
    characters = 0
    for article in articles:
        _check(article)
        group.append(article)
        characters += len(article.text)
        if characters >= CHARACTERS_AT_ONCE or len(group) >= ARTICLES_AT_ONCE:
            yield group
            group, characters = [], 0
    if group:
        yield group


def _check(article: Article) -> None:
    if not isinstance(article, Article) or not isinstance(article.text, str):
        raise TypeError(
            "`detect` and `classify` take a str, and `detect_all` takes Article(id, text)s"
        )
    if len(article.text) > MOST_CHARACTERS:
        name = article.id or "The text"
        raise UserError(f"{name} is longer than the limit of {MOST_CHARACTERS:,} characters")
