import numpy as np
import pytest

from propspan.detector.summary.intervals import BLOCK, rates_with_intervals

KINDS = [(8, 2), (8, 0.7), (1, 0.5), (0.1, 0.5), (0.1, 0.1)]
"""Spans in 1,000 words, and the shape of the gamma distribution of articles' own rates."""


def estimate(rows):
    rows = np.array(rows, dtype=float)
    return rates_with_intervals(rows[at : at + BLOCK] for at in range(0, len(rows), BLOCK))


def coverage(articles, trials=500):
    """For each kind, the share of simulated groups whose interval holds the true rate."""
    random = np.random.default_rng(articles)
    truth, shape = np.array(KINDS).T / [[1000], [1]]
    covered = 0
    for _ in range(trials):
        words = np.ceil(random.lognormal(6.5, 0.7, (articles, 1)))
        own_rates = truth * random.gamma(shape, 1 / shape, (articles, len(KINDS)))
        *_, (_, _, low, high) = estimate(np.hstack([words, random.poisson(words * own_rates)]))
        covered += (low <= truth) & (truth <= high)
    return covered / trials


@pytest.mark.parametrize("articles", [1, 3, 10, 30, 100, 300])
def test_intervals_hold_the_true_rate_about_as_often_as_they_claim(articles):
    shares = coverage(articles)
    print(articles, shares)
    assert shares.min() >= 0.90
    if articles >= 100:
        assert shares[:3].max() <= 0.975


def test_the_rate_is_of_all_words_and_not_a_mean_of_articles():
    articles, words, (spans, rate, low, high) = estimate([[100, 10], [900, 0]])
    assert (articles, words, spans, rate) == (2, 1000, 10, 0.01)
    assert low < rate < high


@pytest.mark.parametrize(("spans", "exact"), [(0, (0, 3.689)), (10, (4.795, 18.39))])
def test_rare_spans_get_the_exact_limits_of_a_poisson_count(spans, exact):
    _, words, (*_, low, high) = estimate([[100, number < spans] for number in range(1000)])
    assert (low[0] * words, high[0] * words) == pytest.approx(exact, rel=0.08)


def test_one_article_says_next_to_nothing():
    *_, (_, rate, low, high) = estimate([[1000, 20]])
    assert low < rate / 20
    assert high > rate * 20


def test_spans_in_a_burst_are_less_sure_than_the_same_number_spread_out():
    *_, (_, rate, low, high) = estimate([[100, 1, 50 * (number == 0)] for number in range(50)])
    assert rate[0] == rate[1]
    assert high[1] - low[1] > 10 * (high[0] - low[0])


def test_without_words_there_is_no_rate():
    *_, (spans, *figures) = estimate([[0, 0]])
    assert spans == 0
    assert np.isnan(figures).all()
