"""From a reading to spans with techniques and confidences, and to the sentences' verdicts.

Candidates do not depend on the threshold, so a higher one only ever removes spans. A sentence is
flagged exactly where it holds a span, so the same threshold moves both.
"""

from collections.abc import Iterator, Sequence
from math import exp

import numpy as np

from propspan.detector.candidates import Candidate, logit
from propspan.detector.manifest import Calibration, Decoding
from propspan.detector.passages import Passages
from propspan.detector.reading import Extent, Reading
from propspan.detector.results import DetectedSentence, DetectedSpan
from propspan.detector.segments import segment_candidates


def find_candidates(
    reading: Reading, sentences: Sequence[Extent], decoding: Decoding
) -> list[Candidate]:
    """Every candidate, however unsure."""
    if decoding.passages:
        return Passages(reading, decoding.passages).candidates()
    return segment_candidates(reading, sentences, decoding.temperature)


def choose_spans(
    text: str, candidates: Sequence[Candidate], decoding: Decoding, techniques: Sequence[str]
) -> tuple[DetectedSpan, ...]:
    """The candidates that reach the threshold, as spans in the order of the text."""
    spans = []
    for outer in candidates:
        for candidate, label, confidence in _labelled(outer, decoding):
            if confidence >= decoding.threshold:
                start, end = candidate.extent
                sure = technique_confidence(candidate.techniques[label], decoding.found_technique)
                spans.append(
                    DetectedSpan(start, end, text[start:end], techniques[label], confidence, sure)
                )
    return tuple(sorted(spans, key=lambda span: (span.start, -span.end)))


def judge_sentences(
    reading: Reading, extents: Sequence[Extent], spans: Sequence[DetectedSpan], decoding: Decoding
) -> tuple[DetectedSentence, ...]:
    """Flag the sentences that hold a span, and give each the chance that any of it is marked."""
    marked = np.zeros(len(reading.text), bool)
    for span in spans:
        marked[span.start : span.end] = True
    sentences = []
    for start, end in extents:
        confidence = 0.0
        if reading.article.tokens.within(start, end):
            confidence = calibrated(reading.sentence_evidence((start, end)), decoding.sentence)
        flagged = bool(marked[start:end].any())
        sentences.append(DetectedSentence(start, end, reading.text[start:end], flagged, confidence))
    return tuple(sentences)


def calibrated(evidence: Sequence[float], calibration: Calibration) -> float:
    """The probability that a logistic regression gives for this evidence."""
    total = sum(weight * value for weight, value in zip(calibration, [1, *evidence], strict=True))
    return round(1 / (1 + exp(-max(total, -50))), 4)


def technique_confidence(probability: float, calibration: Calibration | None) -> float | None:
    """The chance that a technique is right. A detector that never measured this gives none."""
    return calibrated([logit(float(probability))], calibration) if calibration else None


def _labelled(outer: Candidate, decoding: Decoding) -> Iterator[tuple[Candidate, int, float]]:
    """A candidate with one or two techniques, and those within it that show another one."""
    confidence = calibrated(outer.evidence, decoding.span)
    best, *others = np.argsort(-outer.techniques, kind="stable")[:2].tolist()
    labels = [best, *(o for o in others if outer.techniques[o] >= decoding.second_technique)]
    for label in labels:
        yield outer, label, confidence
    for inner in outer.nested:
        if (label := int(inner.techniques.argmax())) not in labels:
            yield inner, label, min(confidence, calibrated(inner.evidence, decoding.nested_span))
