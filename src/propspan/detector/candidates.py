"""What a way of finding spans hands to the decoding."""

from dataclasses import dataclass, field
from math import log

from propspan.detector.reading import Array, Extent


@dataclass(frozen=True)
class Candidate:
    """A stretch of text that is shown as a span if its confidence reaches the threshold."""

    extent: Extent
    evidence: list[float]
    """The numbers from which a calibration makes its confidence."""
    techniques: Array
    """The probability of each technique."""
    nested: list[Candidate] = field(default_factory=list)


def logit(probability: float) -> float:
    """The log odds, kept finite for a probability that was rounded to 0 or 1."""
    probability = min(max(probability, 1e-6), 1 - 1e-6)
    return log(probability / (1 - probability))
