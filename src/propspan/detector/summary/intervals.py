"""A 95% interval for spans per word, from resampling whole articles.

Spans come in bursts, so the article is the unit. Each resample gives every article a random
exponential weight (the Bayesian bootstrap). That needs one pass and no count in advance, and no
resample is ever empty.

Resampling alone is too sure of small samples: one article, or a thousand without a span, would get
an interval of no width. So each limit allows for one more article that the sample happened to miss.
It brings only words to the lower limit, and only spans to the upper. Where no article has more than
one span, the limits tend to the exact ones for a Poisson count.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
TAIL = RESAMPLES // 40
"""The resamples that lie beyond each limit: 2.5% of them."""
BLOCK = 256
"""The most articles that are weighted at once."""
SEED = 0
MISSED_WEIGHTS = -np.log((np.arange(RESAMPLES, dtype=np.float32) + 0.5) / RESAMPLES)
"""Evenly spaced quantiles of the exponential distribution, so that its tail is not left to luck."""

Floats = NDArray[np.float64]


def rates_with_intervals(blocks: Iterable[Floats]) -> tuple[int, int, Floats]:
    """The number of articles and of words, and four rows: totals, rates, lower and upper limits.

    A block has a row for each of up to BLOCK articles: its words, then its count of each kind of
    span. Rates are per word, and NaN if there are no words. An article's weights depend only on
    its place, so the same rows in the same order always give the same limits.
    """
    articles = 0
    totals = squares = resampled = np.zeros(1)
    for number, block in enumerate(blocks):
        articles += len(block)
        totals = totals + block.sum(axis=0)
        squares = squares + np.square(block).sum(axis=0)
        resampled = resampled + block.T @ _weights(number)[: len(block)]  # [column, resample]
    words, spans = int(totals[0]), totals[1:]
    if not words:
        return articles, 0, np.vstack([spans, np.full((3, len(spans)), np.nan)])

    # The missed article is as long as the one that the average word is in, and so for spans.
    size = np.maximum(squares / np.maximum(totals, 1), 1)
    # Single precision is ample for a limit, and sorts much faster.
    missed = np.outer(size.astype(np.float32), MISSED_WEIGHTS)
    resampled = resampled.astype(np.float32)
    low = np.sort(resampled[1:] / (resampled[0] + missed[0]))[:, TAIL - 1]
    high = np.sort((resampled[1:] + missed[1:]) / resampled[0])[:, -TAIL]
    return articles, words, np.vstack([spans, spans / words, low, high])


@lru_cache(maxsize=16)
def _weights(block_number: int) -> Floats:
    """A block's weights, as [article, resample]. Most groups need only the first few blocks'."""
    return np.random.default_rng([SEED, block_number]).standard_exponential((BLOCK, RESAMPLES))
