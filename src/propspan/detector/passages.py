"""Find candidate spans without a segment head, as runs of words that the token head finds likely.

This serves detectors of format 1, which have no such head.
Nothing here predicts where a span starts or ends, so the spans are longer than the annotators'.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from math import exp, log

import numpy as np

from propspan.core.pronouns import PRONOUNS
from propspan.core.sentences import LINE_BREAK
from propspan.detector.candidates import Candidate, logit
from propspan.detector.manifest import PassageRules
from propspan.detector.reading import Array, Reading
from propspan.detector.stems import STOP_WORDS

BLANK_LINE = re.compile(rf"(?>{LINE_BREAK.pattern})[ \t\xa0]*(?:{LINE_BREAK.pattern})|\u2029")
FUNCTION_WORDS = STOP_WORDS.union(PRONOUNS)


class Passages:
    """The runs of likely words in one article."""

    def __init__(self, reading: Reading, rules: PassageRules) -> None:
        self.reading, self.rules = reading, rules
        breaks = BLANK_LINE.finditer(reading.text)
        self.paragraph_starts = {bisect_left(reading.starts, match.end()) for match in breaks}

    def candidates(self) -> list[Candidate]:
        """Each passage, with the runs within it that show some technique."""
        reading, passages = self.reading, list(self._passages())
        techniques = reading.classify([reading.extent(words) for words in passages])
        return [
            Candidate(reading.extent(words), self._evidence(words), row, list(self._nested(words)))
            for words, row in zip(passages, techniques, strict=True)
        ]

    def _passages(self) -> Iterator[range]:
        """A sure phrase sheds its doubtful surroundings, and an evenly likely clause does not."""
        for run in self._runs(self.reading.inside, self.rules.inside):
            logits = self.reading.inside[run.start : run.stop]
            least = max(self.rules.inside, self.rules.share_of_peak / (1 + exp(-logits.max())))
            yield from self._runs(logits, least, run.start)

    def _nested(self, passage: range) -> Iterator[Candidate]:
        logits = self.reading.techniques[passage.start : passage.stop]
        certain = np.eye(logits.shape[1], dtype=np.float32)
        for label in np.flatnonzero(logits.max(axis=0) >= logit(self.rules.nested)).tolist():
            runs = self._runs(logits[:, label], self.rules.nested, passage.start)
            for words in filter(self._has_content, runs):
                yield Candidate(self.reading.extent(words), self._evidence(words), certain[label])

    def _evidence(self, words: range) -> list[float]:
        logits = self.reading.inside[words.start : words.stop]
        return [float(logits.max()), float(logits.mean()), log(len(words))]

    def _has_content(self, words: range) -> bool:
        """A lone "our" or "in" shows no technique."""
        start, end = self.reading.extent(words)
        found = re.findall(r"\w+", self.reading.article.text[start:end])
        return any(word.casefold() not in FUNCTION_WORDS for word in found)

    def _runs(self, logits: Array, least: float, first_word: int = 0) -> Iterator[range]:
        """Runs of likely words, within a paragraph, without punctuation at their ends."""
        runs: list[list[int]] = []
        for word in (np.flatnonzero(logits >= logit(least)) + first_word).tolist():
            between = range(runs[-1][-1] + 1, word + 1) if runs else range(0)
            if 0 < len(between) <= self.rules.gap + 1 and self.paragraph_starts.isdisjoint(between):
                runs[-1].append(word)
            else:
                runs.append([word])
        for run in runs:
            if words := [word for word in run if not self.reading.is_punctuation[word]]:
                yield range(words[0], words[-1] + 1)
