"""What the detector takes and gives. Offsets index the user's own text, and ends are exclusive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from propspan.core.errors import UserError

if TYPE_CHECKING:
    from pandas import DataFrame

MOST_CHARACTERS = 10_000_000
"""In one article: about three times War and Peace."""


class ArticleError(UserError):
    """One article cannot be scored, though others can. The message names it and the cause."""


class LanguageError(ArticleError):
    """An article is in a language that the model does not read, so it would wrongly seem clean."""


@dataclass(frozen=True, slots=True)
class Article:
    """A text to read, with what its file says about it."""

    id: str
    text: str
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """A table's other columns, or a page's title, site and date, as values that JSON can hold."""
    converted: bool = False
    """Whether the text was extracted from markup or a document, so that no file holds it as is."""


@dataclass(frozen=True, slots=True)
class DetectedSpan:
    """A passage that shows a technique of propaganda."""

    start: int
    end: int
    text: str
    technique: str
    confidence: float
    """The chance that annotators would mark much the same words, whatever the technique."""
    technique_confidence: float | None = None
    """The chance that the technique is right, if the span is. None in results that lack it."""
    quoted: bool | None = None
    """Whether it lies in a quotation, and so is a speaker's wording. None as above."""


@dataclass(frozen=True, slots=True)
class DetectedSentence:
    """A sentence, which is flagged as propaganda if it holds a span."""

    start: int
    end: int
    text: str
    propaganda: bool
    confidence: float


@dataclass(frozen=True, slots=True)
class Provenance:
    """What made a result. Rates compare only between results that agree in digest and threshold."""

    name: str
    digest: str
    threshold: float
    version: str
    """The version of propspan."""


@dataclass(frozen=True, slots=True)
class Detection:
    """What the detector found in one article.

    Spans are in the order of the text. They may overlap, or differ only in technique.
    """

    id: str
    text: str
    spans: tuple[DetectedSpan, ...]
    sentences: tuple[DetectedSentence, ...]
    words: int | None = None
    language: str | None = None
    """An ISO 639 code such as `en`, or None where the text is too short or too mixed to tell."""
    model: Provenance | None = None
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    converted: bool = False
    """This and `fields` are the article's."""
    quoted_left_out: bool = False
    """Whether its quoted spans were filtered out, so that it gives no rate with quotations."""

    # The outputs import this module, so these methods import them only when they are called.
    def to_dict(self) -> dict[str, Any]:
        """The result as a line of JSON Lines holds it."""
        from propspan.detector.outputs.records import to_record

        return to_record(self)

    def to_frame(self) -> DataFrame:
        """The spans as a pandas DataFrame. `propspan.to_frame` does this for many results."""
        from propspan.detector.frames import to_frame

        return to_frame([self])

    def _repr_html_(self) -> str:
        """The text with its spans highlighted, which notebooks show."""
        from propspan.detector.outputs.html import html_fragment

        return html_fragment(self)
