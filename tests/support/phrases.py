"""A stand-in for the detector that marks fixed phrases, for testing what surrounds the model."""

import re
from collections import Counter
from dataclasses import replace

from propspan.core.sentences import split_sentences
from propspan.core.techniques import SEMEVAL
from propspan.detector.results import (
    DetectedSentence,
    DetectedSpan,
    Detection,
    LanguageError,
    Provenance,
)

PHRASES = [
    ("traitors", "Name_Calling,Labeling", 0.9),
    ("traitors", "Repetition", 0.4),
    (r"traitors\s+ruin\s+our", "Loaded_Language", 0.7),
    (r"our\s+great\s+nation", "Flag-Waving", 0.6),
]
SENTENCE = "These traitors ruin our great nation."


class PhraseDetector:
    techniques = SEMEVAL

    def detect_all(self, articles, threshold=None, *, language=None, on_fault=None):
        """An article with the word Verräter is taken for German, unless `language` is given."""
        for article in articles:
            if "Verräter" in article.text and not language:
                fault = f"{article.id}: the text is in German"
                if on_fault is None:
                    raise LanguageError(fault)
                on_fault(fault)
                continue
            yield replace(
                detection(article.text, article.id, threshold or 0),
                words=len(article.text.split()),
                language=language or "en",
                model=Provenance("phrases", "0123abcd", threshold or 0, "1.0"),
                fields=article.fields,
                converted=article.converted,
            )

    def classify(self, text, extents, *, language=None):
        """The first technique for an extent, the second for its second listing, and so on."""
        seen, spans = Counter(), []
        for start, end in extents:
            spans.append(DetectedSpan(start, end, text[start:end], SEMEVAL[seen[start, end]], 0.5))
            seen[start, end] += 1
        return spans


def detection(text, id="a", threshold=0, phrases=PHRASES):
    """Each technique is half as sure as its span. A span is quoted after an odd number of `"`."""
    spans = [
        DetectedSpan(
            *match.span(),
            match[0],
            technique,
            confidence,
            confidence / 2,
            quoted=text.count('"', 0, match.start()) % 2 == 1,
        )
        for phrase, technique, confidence in phrases
        for match in re.finditer(phrase, text)
        if confidence >= threshold
    ]
    spans.sort(key=lambda span: (span.start, span.end))
    sentences = (
        DetectedSentence(
            start, end, text[start:end], any(start <= s.start < end for s in spans), 0.5
        )
        for start, end in split_sentences(text)
    )
    return Detection(id, text, tuple(spans), tuple(sentences))
