"""Whether two systems differ: a paired bootstrap over articles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from propspan.core.errors import UserError
from propspan.scoring.scores import Scores, Tally

SAMPLES = 10_000
DRAWS_AT_ONCE = 1_000_000
FEWEST_ARTICLES = 10
"""With fewer, there are so few samples to draw that the interval is far too narrow."""
NOTHING = Tally(0, 0, 0, 0)

Array = NDArray[np.float64]
Runs = Sequence[Sequence[Scores]]
"""One system's scores: for each seed, on each article."""


@dataclass(frozen=True)
class Difference:
    """Two systems' scores on one metric, and how far apart they may really be."""

    first: float
    second: float
    low: float
    high: float
    """The 95% interval of the first minus the second."""

    @property
    def verdict(self) -> str:
        """What the interval allows one to say, in words."""
        if self.low <= 0 <= self.high:
            return "cannot tell"
        return "the first is better" if self.low > 0 else "the second is better"


def compare(first: Runs, second: Runs) -> dict[str, Difference]:
    """The difference in `f1`, and in `macro_f1`, `iou_f1` and `char_f1` where the scores have them.

    A system's score is the mean over its seeds.
    """
    return {
        metric: _difference(values[:, : len(first)].mean(1), values[:, len(first) :].mean(1))
        for metric, values in _resampled([*first, *second]).items()
    }


def against(runs: Runs, figure: float) -> dict[str, Difference]:
    """The difference from a published figure, whose own uncertainty is unknown."""
    return {
        metric: _difference(values.mean(1), np.full(len(values), figure))
        for metric, values in _resampled(runs).items()
    }


def _difference(first: Array, second: Array) -> Difference:
    interval = np.quantile((first - second)[1:], [0.025, 0.975])
    return Difference(first[0].item(), second[0].item(), *interval.tolist())


def _resampled(runs: Runs) -> dict[str, Array]:
    """Each metric as (sample, run). The first sample is the articles as they are."""
    if (articles := len(runs[0])) < FEWEST_ARTICLES:
        raise UserError(
            f"an interval needs at least {FEWEST_ARTICLES} articles, and there are {articles}"
        )
    classes = sorted({name for run in runs for scores in run for name in scores.classes or ()})
    companions = [
        name
        for name in runs[0][0].companions
        if all(name in scores.companions for run in runs for scores in run)
    ]
    tallies = np.stack([_tallies(run, companions, classes) for run in runs], axis=1)
    samples = [np.tensordot(counts, tallies, axes=1) for counts in _draws(articles)]
    return _metrics(np.concatenate([tallies.sum(axis=0, keepdims=True), *samples]), companions)


def _draws(articles: int) -> Iterator[NDArray[np.intp]]:
    """How often each sample draws each article, as (sample, article), a block at a time."""
    random, block = np.random.default_rng(0), max(1, DRAWS_AT_ONCE // articles)
    for start in range(0, SAMPLES, block):
        drawn = random.integers(articles, size=(min(block, SAMPLES - start), articles))
        # Shifting each sample into a range of its own lets one call count them all.
        shifted = drawn + articles * np.arange(len(drawn))[:, None]
        yield np.bincount(shifted.ravel(), minlength=drawn.size).reshape(drawn.shape)


def _tallies(articles: Sequence[Scores], companions: list[str], classes: list[str]) -> Array:
    """As (article, tally, field). The official tally is first, then the companions and classes."""
    rows = (
        [
            scores.official,
            *(scores.companions[name] for name in companions),
            *((scores.classes or {}).get(name, NOTHING) for name in classes),
        ]
        for scores in articles
    )
    numbers = attrgetter("predicted", "gold", "predicted_credit", "gold_credit")
    return np.array([list(map(numbers, row)) for row in rows], dtype=float)


def _metrics(sums: Array, companions: list[str]) -> dict[str, Array]:
    """What `Scores` computes, for all samples at once. Each is (sample, run)."""
    predicted, gold, predicted_credit, gold_credit = np.moveaxis(sums, -1, 0)
    precision, recall = _ratio(predicted_credit, predicted), _ratio(gold_credit, gold)
    f1, present = _ratio(2 * precision * recall, precision + recall), predicted + gold > 0
    names = ["f1", *(f"{name}_f1" for name in companions)]
    metrics = {name: f1[..., index] for index, name in enumerate(names)}
    if f1.shape[-1] > len(names):
        classes = np.s_[..., len(names) :]
        metrics["macro_f1"] = _ratio(f1[classes].sum(axis=-1), present[classes].sum(axis=-1))
    return metrics


def _ratio(parts: Array, wholes: Array) -> Array:
    return parts / np.where(wholes == 0, 1, wholes)
