"""The document model. Offsets count Unicode code points, and every range is half-open."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of text that is marked, by an annotator or by a system."""

    start: int
    end: int
    technique: str | None = None
    confidence: float | None = None

    def overlaps(self, other: Span) -> bool:
        """Whether the two share a character. Spans that only touch do not."""
        return max(self.start, other.start) < min(self.end, other.end)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence and its label. Corpora hold one a line, and number their lines from 1."""

    line: int
    start: int
    end: int
    flagged: bool = False
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """A text with its gold labels. Blank lines are not among its sentences."""

    id: str
    text: str
    spans: tuple[Span, ...] = ()
    sentences: tuple[Sentence, ...] = ()

    @classmethod
    def from_lines(cls, id: str, text: str, spans: Iterable[Span] = ()) -> Document:
        """Read text with one sentence a line. A sentence is flagged where a span reaches it."""
        spans = tuple(spans)
        sentences = tuple(
            Sentence(number, line.start, line.end, flagged=any(map(line.overlaps, spans)))
            for number, line in enumerate(lines_of(text), start=1)
            if text[line.start : line.end].strip()
        )
        return cls(id, text, spans, sentences)

    def text_of(self, part: Span | Sentence) -> str:
        """Give the text of one of the document's spans or sentences."""
        return self.text[part.start : part.end]


@dataclass(frozen=True, slots=True)
class Prediction:
    """What a system says of one document. A field is None where it does not do that task."""

    id: str
    sentences: tuple[Sentence, ...] | None = None
    spans: tuple[Span, ...] | None = None
    """Spans that the system found itself."""
    classified: tuple[Span, ...] | None = None
    """The gold spans, with the system's techniques."""


def lines_of(text: str) -> Iterator[Span]:
    """Give the range of each line, blank ones too.

    Only a line feed ends a line, as in the corpora's label files.
    """
    start = 0
    while start < len(text):
        end = text.find("\n", start)
        end = len(text) if end < 0 else end
        yield Span(start, end)
        start = end + 1
