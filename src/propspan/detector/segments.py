"""Choose candidate spans from the segment head's probabilities.

The likeliest segment is seldom the best to show: a long span's probability is spread over many
near-copies of it. So each segment gets a worth, which is the credit that it can expect from the
annotators' spans, and segments are taken in order of worth as long as they do not overlap.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, log
from operator import itemgetter

import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from propspan.detector.candidates import Candidate, logit
from propspan.detector.lattice import MOST_WORDS, marginals
from propspan.detector.reading import Extent, Reading
from propspan.detector.segment_head import INNER, OUTER, SegmentHead, SentenceWords
from propspan.nn.batching import map_in_batches

LEAST_LOGIT = -4.0
"""A sentence is passed over unless the token head gives one of its words this logit, about 2%."""
LIKELIEST = 128
"""How many segments of a sentence are weighed."""
MATCH_SHARE = 0.2
"""The part of a worth that is the chance of a match. Precision and recall share the rest."""
LEAST_WORTH = 0.1
LENGTH_WEIGHT = 0.2
"""Of two segments of one worth, the longer is the surer: sober prose has lone strong words too."""
DANGLING = frozenset({"the", "a", "an", "of", "and", "or", "its", "my", "our", "their", "your"})
"""No span ends on one of these, though stopping halfway between two likely ends is worth most."""


@dataclass(frozen=True)
class Segment:
    """Some of an article's words, and the credit that they can expect as a span."""

    words: range
    worth: float
    nested: list[Segment] = field(default_factory=list)


def segment_candidates(
    reading: Reading, sentences: Sequence[Extent], temperature: float
) -> list[Candidate]:
    """The article's segments with their techniques. None reaches outside its sentence."""
    head = reading.network.segment_head
    assert head is not None
    segments = find_segments(reading, sentences, head, temperature)
    extents = [reading.extent(s.words) for outer in segments for s in (outer, *outer.nested)]
    techniques = dict(zip(extents, reading.classify(extents), strict=True))

    def candidate(segment: Segment) -> Candidate:
        extent, nested = reading.extent(segment.words), list(map(candidate, segment.nested))
        evidence = logit(segment.worth) + LENGTH_WEIGHT * log(len(segment.words))
        return Candidate(extent, [evidence], techniques[extent], nested)

    return list(map(candidate, segments))


@torch.no_grad()
def find_segments(
    reading: Reading, sentences: Sequence[Extent], head: SegmentHead, temperature: float = 1.0
) -> list[Segment]:
    """The outer segments in the order of the text, each with the inner ones that it holds."""

    def of_batch(batch: list[SentenceWords]) -> Iterator[list[Segment]]:
        sizes = pad_sequence([_sizes(reading, words.places) for words in batch], batch_first=True)
        weighed = _weigh(marginals(head(batch) / temperature), sizes)
        for words, tiers in zip(batch, weighed, strict=True):
            outer, inner = (_take(tiers[t], reading, words.places.start) for t in (OUTER, INNER))
            for segment in outer:
                segment.nested.extend(s for s in inner if _lies_within(s.words, segment.words))
            yield outer

    found = map_in_batches(of_batch, list(likely_sentences(reading, sentences)))
    return [segment for segments in found for segment in segments]


def likely_sentences(reading: Reading, sentences: Sequence[Extent]) -> Iterator[SentenceWords]:
    """The sentences that may hold a span. One that is too long is cut into equal parts."""
    inside, is_punctuation = torch.from_numpy(reading.inside), torch.tensor(reading.is_punctuation)
    for start, end in sentences:
        first, stop = bisect_left(reading.starts, start), bisect_right(reading.ends, end)
        if first >= stop:
            continue
        parts = ceil((stop - first) / MOST_WORDS)
        for a, b in pairwise(first + (stop - first) * part // parts for part in range(parts + 1)):
            if reading.inside[a:b].max() >= LEAST_LOGIT:
                yield SentenceWords(
                    range(a, b), reading.cues[a:b], inside[a:b], is_punctuation[a:b]
                )


def _sizes(reading: Reading, words: range) -> Tensor:
    """Each word's characters, with one for the space after it, however wide that is."""
    return torch.tensor([reading.ends[word] - reading.starts[word] + 1.0 for word in words])


def _weigh(probabilities: Tensor, sizes: Tensor) -> Tensor:
    """Give the likeliest segments as (sentence, tier, segment, 3): first word, last word, worth."""
    words = sizes.shape[1]
    sizes = sizes[:, None].expand(-1, probabilities.shape[1], -1)
    ends = sizes.cumsum(dim=-1)
    starts = ends - sizes
    chances, places = probabilities.flatten(-2).topk(min(LIKELIEST, words**2))
    first, last = places // words, places % words
    start, end = starts.gather(-1, first), ends.gather(-1, last)

    def covered(weights: Tensor) -> Tensor:
        """For each likely segment, the characters that it shares with all, under these weights."""
        opened, closed = weights.sum(dim=-1), weights.sum(dim=-2)
        sums = pad((((opened - closed).cumsum(dim=-1) + closed) * sizes).cumsum(dim=-1), (1, 0))
        return sums.gather(-1, last + 1) - sums.gather(-1, first)

    precision = covered(probabilities) / (end - start).clamp(min=1)
    recall = covered(probabilities / (ends[..., None, :] - starts[..., None]).clamp(min=1))
    shared = end[..., None].minimum(end[..., None, :]) - start[..., None].maximum(
        start[..., None, :]
    )
    # The intersection is over half of the union if it is over a third of the two lengths' sum.
    matches = 3 * shared > (end - start)[..., None] + (end - start)[..., None, :]
    match = (matches * chances[..., None, :]).sum(dim=-1)
    worth = MATCH_SHARE * match + (1 - MATCH_SHARE) * (precision + recall.clamp(max=1)) / 2
    return torch.stack([first, last, worth * (chances > 0)], dim=-1)


def _take(weighed: Tensor, reading: Reading, shift: int) -> list[Segment]:
    """Take segments in order of worth. One that touches a better one is only its leftover."""
    rows = weighed[weighed[:, 2] >= LEAST_WORTH].tolist()
    taken: list[Segment] = []
    blocked = 0  # a bit for each word that is taken or touches one that is
    for first, last, worth in sorted(rows, key=itemgetter(2), reverse=True):
        if (bits := (2 << int(last)) - (1 << int(first))) & blocked:
            continue
        words = range(shift + int(first), shift + int(last) + 1)
        if reading.text[slice(*reading.extent(words[-1:]))] not in DANGLING:
            taken.append(Segment(words, worth))
            blocked |= bits | bits << 1 | bits >> 1
    return sorted(taken, key=lambda segment: segment.words.start)


def _lies_within(inner: range, outer: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop and len(inner) < len(outer)
