"""95% intervals that cover both the choice of articles and the choice of seeds.

The bootstrap over articles gives an interval for the mean of the seeds that ran. Student's t gives
a margin for how far that mean may lie from the mean of all seeds. Each arm of the interval is the
root of the summed squares of these. Resampling the seeds instead would be far too narrow, since a
study has only two to five.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from statistics import stdev

from scipy.stats import t

from propspan.reporting.studies import Outcome
from propspan.scoring.bootstrap import FEWEST_ARTICLES, NOTHING, against, compare
from propspan.scoring.scores import Scores, Tally


@dataclass(frozen=True)
class Interval:
    """The ends of a 95% interval."""

    low: float
    high: float


def interval_of(metric: str, first: Outcome, second: Outcome | None = None) -> Interval | None:
    """The interval of the first's score, or of its lead over the second.

    There is none without tallies, on too few articles, or for two sides with different articles.
    """
    sides = [first] if second is None else [first, second]
    tallies = [each for side in sides if (each := side.tallies)]
    gold = {tuple(article.official.gold for article in seeds[0]) for seeds in tallies}
    if len(tallies) < len(sides) or len(gold) > 1 or has_few_articles(first):
        return None
    runs = [[[_as_f1(article, metric) for article in seed] for seed in side] for side in tallies]
    differences = against(runs[0], 0) if second is None else compare(runs[0], runs[1])
    articles = differences["macro_f1" if metric.startswith("macro_") else "f1"]
    centre = articles.first - articles.second
    seeds = hypot(*(_seed_margin(side.values(metric)) for side in sides))
    low = centre - hypot(centre - articles.low, seeds)
    high = centre + hypot(articles.high - centre, seeds)
    return Interval(max(low, 0 if second is None else -1), min(high, 1))


def has_few_articles(outcome: Outcome) -> bool:
    """Whether it is known to have been scored on too few articles to conclude anything."""
    return outcome.tallies is not None and len(outcome.tallies[0]) < FEWEST_ARTICLES


def _seed_margin(values: Sequence[float]) -> float:
    if len(values) < 2:
        return 0
    return float(t.ppf(0.975, len(values) - 1)) * stdev(values) / sqrt(len(values))


def _as_f1(scores: Scores, metric: str) -> Scores:
    """An article's tallies, cut down to those whose F1 or macro F1 is the wanted metric."""
    classes = scores.classes or {}
    match metric.split("/", 1):
        case ["f1"]:
            return Scores(scores.official)
        case ["f1", name]:
            return Scores(classes.get(name, NOTHING))
        case ["macro_f1"]:
            return Scores(scores.official, classes)
        case ["macro_precision"]:
            return Scores(scores.official, {name: _precision(c) for name, c in classes.items()})
    raise ValueError(f"There is no interval for {metric}")


def _precision(tally: Tally) -> Tally:
    """F1 is the precision where the recall equals it."""
    return Tally(tally.predicted, tally.predicted, tally.predicted_credit, tally.predicted_credit)
