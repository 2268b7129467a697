"""The spans that a trained span model proposes."""

from dataclasses import dataclass
from math import exp
from typing import Self

import torch
from torch import Tensor

from propspan.core.document import Span
from propspan.systems.shared.enumeration.candidates import (
    as_ranges,
    as_spans,
    candidates_of,
    united,
)
from propspan.systems.shared.enumeration.terms import Terms
from propspan.systems.shared.enumeration.words import Words

THRESHOLDS = tuple(round(1 / (1 + exp(-step / 4)), 4) for step in range(-12, 29))
"""Even steps in the logit: a large positive weight crowds the useful ones near 1."""


@dataclass(frozen=True)
class Proposals:
    """An article's candidate spans, each with its probability of being propaganda."""

    words: Words
    candidates: Tensor
    probabilities: Tensor

    @classmethod
    def of(cls, text: str, terms: Terms | None) -> Self:
        """Score an article's candidates. An article without words has no terms."""
        words = Words(text)
        if terms is None:
            return cls(words, as_spans([]), torch.zeros(0))
        candidates = candidates_of(words, len(terms.width))
        return cls(words, candidates, terms.logits(candidates)[:, 0].sigmoid())

    def above(self, threshold: float) -> Tensor:
        """Give the candidates whose probability exceeds the threshold."""
        return self.candidates[self.probabilities > threshold]

    def spans(self, threshold: float) -> tuple[Span, ...]:
        """Unite the candidates above the threshold, and give them in characters."""
        return tuple(Span(*self.words.extent(r)) for r in as_ranges(united(self.above(threshold))))
