"""Find propaganda in news text: which sentences, which spans, which technique."""

from typing import TYPE_CHECKING

from propspan.core.errors import UserError
from propspan.detector.results import (
    Article,
    ArticleError,
    DetectedSentence,
    DetectedSpan,
    Detection,
    LanguageError,
)

if TYPE_CHECKING:
    from propspan.detector.api import Detector

__all__ = [
    "Article",
    "ArticleError",
    "DetectedSentence",
    "DetectedSpan",
    "Detection",
    "Detector",
    "LanguageError",
    "UserError",
]


def __getattr__(name: str) -> "type[Detector]":
    # Importing torch takes seconds, which scoring and `--help` should not pay.
    if name == "Detector":
        from propspan.detector.api import Detector

        return Detector
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
