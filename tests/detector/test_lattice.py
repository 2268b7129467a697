"""The lattice, against a list of every way to mark a sentence."""

from math import inf

import pytest
import torch

from propspan.detector.lattice import MOST_WORDS, log_likelihood, marginals, widths


def markings(words, start=0):
    if start == words:
        yield ()
        return
    yield from markings(words, start + 1)
    for last in range(start, words):
        for rest in markings(words, last + 1):
            yield ((start, last), *rest)


@pytest.mark.parametrize("words", [1, 2, 5])
def test_it_sums_over_every_way_to_mark_a_sentence(words):
    scores = torch.randn(words, words, generator=torch.Generator().manual_seed(words))
    scores[widths(words) < 1] = -inf
    masks = torch.zeros(len(ways := list(markings(words))), words, words, dtype=torch.bool)
    for mask, way in zip(masks, ways, strict=True):
        for segment in way:
            mask[segment] = True
    chances = scores.where(masks, 0).sum(dim=(1, 2)).softmax(dim=0)
    torch.testing.assert_close(
        log_likelihood(scores.expand_as(masks), masks).exp().float(), chances
    )
    torch.testing.assert_close(marginals(scores), (chances[:, None, None] * masks).sum(dim=0))


@pytest.mark.parametrize("score", [-1e4, 1e4])
def test_the_longest_sentence_stays_finite_whatever_its_scores(score):
    scores = torch.full((MOST_WORDS, MOST_WORDS), score).masked_fill(widths(MOST_WORDS) < 1, -inf)
    chances = marginals(scores)
    assert chances.isfinite().all()
    assert chances[0].sum() == pytest.approx(float(score > 0), abs=0.01)
