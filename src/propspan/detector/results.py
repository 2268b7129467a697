"""What the detector takes and gives. Offsets index the user's own text, and ends are exclusive."""

from dataclasses import dataclass

MOST_CHARACTERS = 10_000_000
"""In one article: about three times War and Peace."""


@dataclass(frozen=True, slots=True)
class Article:
    id: str
    text: str


@dataclass(frozen=True, slots=True)
class DetectedSpan:
    start: int
    end: int
    text: str
    technique: str
    confidence: float


@dataclass(frozen=True, slots=True)
class DetectedSentence:
    start: int
    end: int
    text: str
    propaganda: bool
    confidence: float


@dataclass(frozen=True, slots=True)
class Detection:
    """Spans are in the order of the text. They may overlap, or differ only in technique."""

    id: str
    text: str
    spans: tuple[DetectedSpan, ...]
    sentences: tuple[DetectedSentence, ...]
