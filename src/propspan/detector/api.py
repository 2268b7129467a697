"""The detector as Python users call it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Self

from propspan.core.errors import UserError
from propspan.core.sentences import split_sentences
from propspan.detector.manifest import find_detector
from propspan.detector.model import Model
from propspan.detector.results import (
    MOST_CHARACTERS,
    Article,
    DetectedSpan,
    Detection,
)

CHARACTERS_AT_ONCE = 100_000
ARTICLES_AT_ONCE = 1_000


class Detector:
    """
    >>> detector = Detector.load()
    >>> detector.detect("These traitors are bleeding our great nation dry.").spans
    """

    def __init__(self, model: Model) -> None:
        self.model = model

    @classmethod
    def load(cls, model: str | Path = "accurate", encoder: str | Path | None = None) -> Self:
        """Load a released model by name, or a trained one from its folder.

        Its base encoder comes from Hugging Face, unless `encoder` names a folder that holds it.
        """
        return cls(Model.load(find_detector(model), encoder))

    @property
    def techniques(self) -> tuple[str, ...]:
        return self.model.manifest.techniques

    def detect(self, text: str, threshold: float | None = None) -> Detection:
        """Find the propaganda in a text. A higher threshold keeps fewer and surer spans."""
        [detection] = self.detect_all([Article("", text)], threshold)
        return detection

    def detect_all(
        self, articles: Iterable[Article], threshold: float | None = None
    ) -> Iterator[Detection]:
        """The same for many articles, in order. Only a few are in memory at a time."""
        if threshold is not None and not 0 <= threshold <= 1:
            raise UserError(f"The threshold must lie between 0 and 1, and is {threshold}")
        return (found for group in _groups(articles) for found in self._detect(group, threshold))

    def classify(self, text: str, extents: Sequence[tuple[int, int]]) -> list[DetectedSpan]:
        """Name the technique of each (start, end). Its confidence is that of the technique."""
        _check(Article("", text))
        extents = [(start, end) for start, end in extents]
        for start, end in extents:
            if not 0 <= start < end <= len(text):
                raise UserError(f"{start} to {end} is no span of a text of {len(text)} characters")
        return self.model.classify(text, extents) if extents else []

    def _detect(self, articles: list[Article], threshold: float | None) -> Iterator[Detection]:
        texts = [article.text for article in articles]
        findings = self.model.find(texts, list(map(split_sentences, texts)), threshold)
        for article, found in zip(articles, findings, strict=True):
            yield Detection(article.id, article.text, found.spans, found.sentences)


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
