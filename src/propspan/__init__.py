"""Find propaganda in news text: which sentences, which spans, which technique."""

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

# Importing torch takes seconds, which scoring and `--help` should not pay.
lazy from propspan.detector.api import Detector
lazy from propspan.detector.frames import to_frame
lazy from propspan.detector.summary.api import summarise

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
