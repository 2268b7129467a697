"""Find propaganda in news text: which sentences, which spans, which technique."""

from importlib import import_module
from typing import TYPE_CHECKING

from propspan.core.errors import UserError
from propspan.detector.results import (
    Article,
    ArticleError,
    DetectedSentence,
    DetectedSpan,
    Detection,
    LanguageError,
    Provenance,
)

if TYPE_CHECKING:
    from propspan.detector.api import Detector
    from propspan.detector.frames import to_frame
    from propspan.detector.summary.api import summarise

__all__ = [
    "Article",
    "ArticleError",
    "DetectedSentence",
    "DetectedSpan",
    "Detection",
    "Detector",
    "LanguageError",
    "Provenance",
    "UserError",
    "summarise",
    "to_frame",
]

# Importing torch takes seconds, which scoring and `--help` should not pay.
_IMPORTED_ON_USE = {
    "Detector": "propspan.detector.api",
    "summarise": "propspan.detector.summary.api",
    "to_frame": "propspan.detector.frames",
}


def __getattr__(name: str) -> object:
    if name in _IMPORTED_ON_USE:
        return getattr(import_module(_IMPORTED_ON_USE[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
