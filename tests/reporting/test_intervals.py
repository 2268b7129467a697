from math import hypot

import pytest
from support.results import record, seeds, write_results, write_study

from propspan.reporting.intervals import interval_of
from propspan.reporting.studies import Studies


def outcome_of(folder, task="si"):
    [outcome] = Studies([folder]).outcomes(("a", "ptc", task))
    return outcome


def test_one_seed_has_the_binomial_interval_of_its_articles(tmp_path):
    interval = interval_of("f1", outcome_of(write_study(tmp_path, seeds("a", 50))))
    assert (interval.low, interval.high) == pytest.approx((0.4, 0.6), abs=0.011)


def test_seeds_that_differ_widen_the_interval_by_student_s_margin(tmp_path):
    runs = seeds("a", 450, 500, 550, articles=1000)
    interval = interval_of("f1", outcome_of(write_study(tmp_path, runs)))
    # t is 4.303 for three seeds. The articles alone give 0.030.
    arm = hypot(4.303 * 0.05 / 3**0.5, 0.030)
    assert (interval.low, interval.high) == pytest.approx((0.5 - arm, 0.5 + arm), abs=0.002)


@pytest.mark.parametrize(
    ("metric", "value"),
    [("f1/x", 0.4), ("f1/y", 0.5), ("macro_f1", 0.45), ("macro_precision", 0.625)],
)
def test_the_interval_is_that_of_the_wanted_metric(tmp_path, metric, value):
    """All articles are alike, so the interval is the score itself."""
    article = [[5, 4, 2, 2], {"x": [4, 1, 1, 1], "y": [1, 3, 1, 1]}]
    line = record("a", "ptc", 1) | {"task": "flc", "articles": dict.fromkeys(range(10), article)}
    rows = [("a", "ptc", "flc", split, 1, 1, "f1", 0) for split in ("validation", "dev")]
    interval = interval_of(metric, outcome_of(write_results(tmp_path, rows, [line]), "flc"))
    assert (interval.low, interval.high) == pytest.approx((value, value))
