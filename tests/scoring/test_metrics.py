import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.scoring.metrics import char_f1, iou_f1, score_flc, score_si, score_slc, score_tc


def official(scores):
    metrics = scores.as_metrics()
    return pytest.approx((metrics["precision"], metrics["recall"], metrics["f1"]))


def test_overlap_earns_partial_credit():
    predicted = {"1": [Span(0, 5)], "2": [Span(0, 20)]}
    assert official(score_si(predicted, {"1": [Span(0, 20)]})) == (1 / 2, 1 / 4, 1 / 3)


def test_spans_merge_if_they_share_a_character_but_not_if_they_touch():
    gold = {"1": [Span(0, 2)]}
    assert score_si({"1": [Span(0, 3), Span(2, 10)]}, gold).official.precision == 0.2
    assert score_si({"1": [Span(0, 2), Span(2, 10)]}, gold).official.precision == 0.5


@pytest.mark.parametrize("score", [score_si, score_flc])
def test_no_predictions_score_zero(score):
    assert set(score({}, {"1": [Span(0, 5, "a")]}).as_metrics().values()) == {0}


def test_si_has_no_classes():
    assert not [key for key in score_si({}, {}).as_metrics() if "macro" in key or "/" in key]


def test_per_class_recall_divides_by_the_gold_length():
    metrics = score_flc({"1": [Span(0, 5, "a")]}, {"1": [Span(0, 20, "a")]}).as_metrics()
    assert (metrics["precision/a"], metrics["recall/a"]) == (1, 0.25)


def test_a_class_on_one_side_only_counts_in_the_macro_mean():
    predicted = {"1": [Span(0, 5, "a"), Span(0, 5, "b")]}
    gold = {"1": [Span(0, 5, "a"), Span(0, 5, "c")]}
    assert score_flc(predicted, gold).as_metrics()["macro_f1"] == 1 / 3


def test_a_class_absent_from_both_sides_neither_scores_one_nor_enters_the_mean():
    labels = {"1": {1: False}}
    metrics = score_slc(labels, labels).as_metrics()
    assert (metrics["f1"], metrics["f1/propaganda"], metrics["macro_f1"]) == (0, 0, 1)


def test_tc_matches_twin_spans_as_multisets_even_after_a_wrong_row():
    gold = {"1": [Span(0, 5, "a"), Span(7, 9, "a"), Span(7, 9, "b")]}
    predicted = {"1": [Span(0, 5, "c"), Span(7, 9, "b"), Span(7, 9, "a")]}
    metrics = score_tc(predicted, gold).as_metrics()
    assert [metrics[key] for key in ("f1", "f1/a", "f1/b", "f1/c")] == [2 / 3, 2 / 3, 1, 0]


def test_tc_credits_a_repeated_guess_once():
    gold = {"1": [Span(0, 5, "a"), Span(0, 5, "b")]}
    assert score_tc({"1": [Span(0, 5, "a")] * 2}, gold).official.f1 == 0.5


def test_tc_names_missing_and_extra_spans():
    gold = {"1": [Span(0, 5, "a"), Span(0, 5, "b")]}
    with pytest.raises(UserError, match="missing: span 0-5 of article 1\nextra: span 0-6 of"):
        score_tc({"1": [Span(0, 5, "a"), Span(0, 6, "b")]}, gold)


@pytest.mark.parametrize("score", [score_tc, score_flc])
def test_classification_needs_techniques(score):
    with pytest.raises(UserError, match="span 0-5 of article 1 has no technique"):
        score({"1": [Span(0, 5)]}, {"1": [Span(0, 5, "a")]})


def test_slc_scores_the_true_class_under_any_name():
    gold = {"1": {1: True, 2: False, 3: False, 4: False}}
    scores = score_slc({"1": {1: True, 2: True, 3: False, 4: False}}, gold, ("other", "claim"))
    assert official(scores) == (1 / 2, 1, 2 / 3)
    metrics = scores.as_metrics()
    assert (metrics["f1/claim"], metrics["f1/other"]) == pytest.approx((2 / 3, 4 / 5))
    assert (metrics["micro_f1"], metrics["macro_f1"]) == pytest.approx((3 / 4, 11 / 15))


def test_slc_names_missing_and_extra_lines():
    with pytest.raises(UserError, match="missing: line 1 of article 7\nextra: line 2 of article 7"):
        score_slc({"7": {2: True}}, {"7": {1: True}})


@pytest.mark.parametrize("score", [score_si, score_flc, score_tc])
def test_one_huge_article_does_not_take_quadratic_time(score):
    spans = {"1": [Span(start, start + 2, "a") for start in range(0, 150_000, 3)]}
    began = time.process_time()
    assert score(spans, spans).official.f1 == 1
    assert time.process_time() - began < 5


def span_of(start, length, technique):
    return Span(start, start + length, technique)


techniques = st.sampled_from("abc")
any_span = st.builds(span_of, st.integers(0, 25), st.integers(1, 8), techniques)
articles = st.dictionaries(st.sampled_from("123"), st.lists(any_span, max_size=8))


def character_sets(spans):
    """The definition, slowly: each span is a set of characters, and sets that meet are one."""
    sets = []
    for article in spans:
        for span in spans[article]:
            new = {(article, span.technique, offset) for offset in range(span.start, span.end)}
            apart = [old for old in sets if not old & new]
            sets = [*apart, new.union(*(old for old in sets if old & new))]
    return sets


def mean_share(ours, theirs):
    ours, theirs = character_sets(ours), character_sets(theirs)
    return sum(len(s & t) / len(s) for s in ours for t in theirs) / max(len(ours), 1)


def relabelled(spans, technique):
    return {id: [replace(span, technique=technique()) for span in spans[id]] for id in spans}


@given(articles, articles)
def test_flc_equals_its_definition(predicted, gold):
    tally = score_flc(predicted, gold).official
    expected = mean_share(predicted, gold), mean_share(gold, predicted)
    assert (tally.precision, tally.recall) == pytest.approx(expected)


@given(articles, articles)
def test_si_is_flc_with_one_technique(predicted, gold):
    alike = (relabelled(side, lambda: "a") for side in (predicted, gold))
    assert score_si(predicted, gold).official == score_flc(*alike).official


@given(articles, articles)
def test_iou_and_character_f1_equal_their_definitions(predicted, gold):
    ours, theirs = (character_sets(relabelled(side, lambda: "a")) for side in (predicted, gold))
    matches = sum(len(s & t) > len(s | t) / 2 for s in ours for t in theirs)
    marked, wanted = set().union(*ours), set().union(*theirs)
    expected = (
        2 * matches / max(len(ours) + len(theirs), 1),
        2 * len(marked & wanted) / max(len(marked) + len(wanted), 1),
    )
    metrics = score_si(predicted, gold).as_metrics()
    assert (metrics["iou_f1"], metrics["char_f1"]) == pytest.approx(expected)
    assert (iou_f1(predicted, gold), char_f1(predicted, gold)) == pytest.approx(expected)


def test_the_companions_expose_a_mix_of_tiny_and_huge_spans():
    gold = {"1": [Span(start, start + 20) for start in range(0, 1000, 100)]}
    tiny = [Span(start, start + 2) for start in range(500, 1000, 100)]
    metrics = score_si({"1": [Span(0, 480), *tiny]}, gold).as_metrics()
    assert [round(metrics[key], 2) for key in ("f1", "iou_f1", "char_f1")] == [0.67, 0, 0.32]


@given(articles, articles, st.randoms())
def test_order_changes_no_digit(predicted, gold, random):
    def shuffled(spans):
        ids = random.sample(list(spans), len(spans))
        return {id: random.sample(spans[id], len(spans[id])) for id in ids}

    classified = relabelled(gold, lambda: random.choice("abc"))
    for score, spans in (score_si, predicted), (score_flc, predicted), (score_tc, classified):
        assert score(shuffled(spans), shuffled(gold)) == score(spans, gold)
