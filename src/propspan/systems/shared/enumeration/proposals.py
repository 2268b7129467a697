"""The spans that a trained span model proposes."""

from dataclasses import dataclass
from math import exp
from typing import Self

import torch
from torch import Tensor

from propspan.core.document import Span
from propspan.systems.shared.enumeration.candidates import as_ranges, candidates_of, united
from propspan.systems.shared.enumeration.terms import Terms
from propspan.systems.shared.enumeration.words import Words

THRESHOLDS = tuple(round(1 / (1 + exp(-step / 4)), 4) for step in range(-12, 29))
"""Even steps in the logit: a large positive weight crowds the useful ones near 1."""


@dataclass(frozen=True)
class Proposals:
    words: Words
    candidates: Tensor
    probabilities: Tensor

    @classmethod
    def of(cls, text: str, terms: Terms | None) -> Self:
        words = Words(text)
        candidates = candidates_of(words, len(terms.width) if terms else 1)
        probabilities = terms.logits(candidates)[:, 0].sigmoid() if terms else torch.zeros(0)
        return cls(words, candidates, probabilities)

    def above(self, threshold: float) -> Tensor:
        return self.candidates[self.probabilities > threshold]

    def spans(self, threshold: float) -> tuple[Span, ...]:
        return tuple(Span(*self.words.extent(r)) for r in as_ranges(united(self.above(threshold))))
