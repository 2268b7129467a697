"""From segment scores that the test writes itself to spans."""

from math import inf, log

import pytest
import torch

from propspan.core.sentences import split_sentences
from propspan.detector.architecture import Architecture
from propspan.detector.lattice import MOST_WORDS, widths
from propspan.detector.network import INSIDE, Encoded, Network
from propspan.detector.reading import Reading
from propspan.detector.segment_head import INNER, OUTER, WIDTH, SegmentHead
from propspan.detector.segments import find_segments, likely_sentences


@pytest.fixture(scope="module")
def network(encoders):
    return Network(Architecture(encoder=encoders["roberta"]), 3).eval()


@pytest.fixture(scope="module")
def head():
    torch.manual_seed(0)
    return SegmentHead(WIDTH).eval()


def read(network, text, inside=0.0):
    article = network.prepare(text)
    outputs = torch.zeros(len(article.tokens), network.token_head.out_features)
    outputs[:, INSIDE] = inside
    cues = torch.randn(len(outputs), WIDTH, generator=torch.Generator().manual_seed(0))
    return Reading(text, article, Encoded(outputs, cues), network)


def segments_for(network, text, odds):
    """The segments of one sentence, given the odds of some (tier, first word, last word)."""
    reading = read(network, text)
    scores = torch.full((1, 2, len(reading.starts), len(reading.starts)), -inf)
    for place, value in odds.items():
        scores[0, *place] = log(value)
    return find_segments(reading, [(0, len(text))], lambda _: scores)


def test_a_lone_segment_is_worth_its_probability(network):
    [segment] = segments_for(network, "stop the vile men now", {(OUTER, 2, 3): 3})
    assert (segment.words, segment.worth) == (range(2, 4), pytest.approx(0.75))


def test_near_copies_of_a_clause_outweigh_a_likelier_word(network):
    copies = {(OUTER, first, last): 2 for first in (0, 1) for last in (6, 7)}
    [segment] = segments_for(network, "ab " * 8, copies | {(OUTER, 3, 3): 3})
    assert len(segment.words) >= 6


def test_a_segment_neither_dangles_nor_is_the_leftover_of_another(network):
    odds = {(OUTER, 0, 1): 9, (OUTER, 2, 3): 9, (OUTER, 4, 4): 3}
    assert [s.words for s in segments_for(network, "stop the vile men now", odds)] == [range(2, 4)]
    assert segments_for(network, "stop the vile men now", {(OUTER, 0, 1): 9}) == []


def test_an_inner_segment_counts_only_within_an_outer_one(network):
    odds = {(OUTER, 1, 3): 9, (INNER, 2, 2): 9, (INNER, 4, 4): 9}
    [outer] = segments_for(network, "stop the vile men now", odds)
    assert [inner.words for inner in outer.nested] == [range(2, 3)]


def test_no_segment_leaves_its_sentence_or_ends_on_punctuation(network, head):
    text = '"They lie," he said. "They will destroy us all!" Nobody spoke.'
    reading, sentences = read(network, text, inside=9), split_sentences(text)
    extents = [reading.extent(segment.words) for segment in find_segments(reading, sentences, head)]
    holders = [
        [a <= start and end <= b for a, b in sentences].index(True) for start, end in extents
    ]
    assert set(holders) == {0, 1, 2}
    assert all(text[start].isalpha() and text[end - 1].isalpha() for start, end in extents)


def test_an_endless_sentence_is_read_whole_in_parts(network):
    text = "vile " * 1000
    parts = list(likely_sentences(read(network, text), [(0, len(text))]))
    assert [word for part in parts for word in part.places] == list(range(1000))
    assert max(map(len, parts)) <= MOST_WORDS


def test_padding_changes_no_score(network, head):
    text = "They lie. They will destroy all that we have ever built."
    short, long = likely_sentences(read(network, text), split_sentences(text))
    alone, padded = head([short])[0], head([short, long])[0]
    torch.testing.assert_close(padded[:, : len(short), : len(short)], alone)
    assert (padded[:, :, len(short) :] == -inf).all()
    assert (padded[:, widths(len(long)) < 1] == -inf).all()
