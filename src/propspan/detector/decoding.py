"""From a reading to labelled spans and sentences."""

import re
from collections.abc import Iterator, Sequence
from math import exp, log

import numpy as np

from propspan.core.document import Span
from propspan.core.pronouns import PRONOUNS
from propspan.detector.manifest import Decoding
from propspan.detector.reading import Array, Extent, Reading
from propspan.detector.repeats import STOP_WORDS

FUNCTION_WORDS = STOP_WORDS.union(PRONOUNS)


def find_spans(reading: Reading, decoding: Decoding, techniques: Sequence[str]) -> list[Span]:
    """Every candidate, however unsure, so that a threshold only ever removes spans."""
    passages = find_passages(reading, decoding)
    probabilities = reading.classify([reading.extent(passage) for passage in passages])
    spans = []
    for passage, row in zip(passages, probabilities, strict=True):
        confidence = calibrated(span_evidence(reading, passage), decoding.span_calibration)
        best, *others = np.argsort(-row, kind="stable").tolist()
        labels = [best, *(other for other in others[:1] if row[other] >= decoding.second_technique)]
        spans += [Span(*reading.extent(passage), techniques[label], confidence) for label in labels]

        logits = reading.techniques[passage.start : passage.stop]
        for label in np.flatnonzero(logits.max(axis=0) >= _logit(decoding.nested)).tolist():
            runs = _runs(reading, logits[:, label], decoding.nested, decoding.gap, passage.start)
            for words in runs if label not in labels else ():
                if not _has_content(reading, words):
                    continue
                own = calibrated(span_evidence(reading, words), decoding.span_calibration)
                spans.append(Span(*reading.extent(words), techniques[label], min(own, confidence)))
    return sorted(spans, key=lambda span: (span.start, -span.end))


def find_passages(reading: Reading, decoding: Decoding) -> list[range]:
    """A sure phrase sheds its doubtful surroundings, and an evenly likely clause stays whole."""
    passages: list[range] = []
    for run in _runs(reading, reading.inside, decoding.inside, decoding.gap):
        logits = reading.inside[run.start : run.stop]
        least = max(decoding.inside, decoding.share_of_peak / (1 + exp(-logits.max())))
        passages += _runs(reading, logits, least, decoding.gap, run.start)
    return passages


def span_evidence(reading: Reading, words: range) -> list[float]:
    logits = reading.inside[words.start : words.stop]
    return [float(logits.max()), float(logits.mean()), log(len(words))]


def sure_enough(spans: Sequence[Span], threshold: float) -> list[Span]:
    return [span for span in spans if (span.confidence or 0) >= threshold]


def label_sentences(
    reading: Reading, extents: Sequence[Extent], spans: Sequence[Span], decoding: Decoding
) -> list[tuple[bool, float]]:
    """Each sentence's flag and confidence. Those that hold a span are flagged, and no others."""
    marked = np.zeros(len(reading.article.text), bool)
    for span in spans:
        marked[span.start : span.end] = True
    labels = []
    for start, end in extents:
        confidence = 0.0
        if reading.article.tokens.within(start, end):
            evidence = reading.sentence_evidence((start, end))
            confidence = calibrated(evidence, decoding.sentence_calibration)
        labels.append((bool(marked[start:end].any()), confidence))
    return labels


def calibrated(evidence: Sequence[float], weights: Sequence[float]) -> float:
    logit = sum(weight * value for weight, value in zip(weights, [1, *evidence], strict=True))
    return round(1 / (1 + exp(-max(logit, -50))), 4)


def _has_content(reading: Reading, words: range) -> bool:
    """A lone "our" or "in" shows no technique."""
    start, end = reading.extent(words)
    found = re.findall(r"\w+", reading.article.text[start:end])
    return any(word.casefold() not in FUNCTION_WORDS for word in found)


def _runs(
    reading: Reading, logits: Array, least: float, gap: int, first_word: int = 0
) -> Iterator[range]:
    """Runs of likely words, within a paragraph, without punctuation at their ends."""
    runs: list[list[int]] = []
    for word in (np.flatnonzero(logits >= _logit(least)) + first_word).tolist():
        between = range(runs[-1][-1] + 1, word + 1) if runs else range(0)
        if 0 < len(between) <= gap + 1 and reading.paragraphs.isdisjoint(between):
            runs[-1].append(word)
        else:
            runs.append([word])
    for run in runs:
        if words := [word for word in run if not reading.is_punctuation[word]]:
            yield range(words[0], words[-1] + 1)


def _logit(probability: float) -> float:
    return log(probability / (1 - probability))
