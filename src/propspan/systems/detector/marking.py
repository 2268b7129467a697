"""The sentences that the segment head learns from, as annotators or as teachers marked them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import torch
from torch import Tensor

from propspan.core.document import Document, Span
from propspan.core.ranges import merged
from propspan.core.sentences import split_sentences
from propspan.detector.reading import Reading
from propspan.detector.segment_head import SentenceWords
from propspan.detector.segments import likely_sentences
from propspan.systems.detector.targets import SegmentTargets


@dataclass(frozen=True)
class MarkedSentence:
    """A sentence with the probabilities of its segments, which for annotators' are 1."""

    words: SentenceWords
    segments: Tensor  # (segment, tier and first word and last word)
    probabilities: Tensor  # (segment)

    def __len__(self) -> int:
        return len(self.words)


def annotated_sentences(document: Document, reading: Reading) -> Iterator[MarkedSentence]:
    """A span that runs over several sentences is a segment in each."""
    tiers = [merged(document.spans), merged(_innermost(document.spans))]
    ranges = [
        [range(bisect_right(reading.ends, s), bisect_left(reading.starts, e)) for s, e in extents]
        for extents in tiers
    ]
    for words in likely_sentences(reading, split_sentences(document.text)):
        segments = [
            (tier, first, last)
            for tier, spans in enumerate(ranges)
            for first, last in _segments_in(words.places, spans, reading.is_punctuation)
        ]
        table = torch.tensor(segments, dtype=torch.long).view(-1, 3)
        yield MarkedSentence(words, table, torch.ones(len(segments)))


def taught_sentences(targets: SegmentTargets, reading: Reading) -> Iterator[MarkedSentence]:
    """A teacher's tokenizer may cut other words. Segments that these cannot form are left out."""
    start, end = targets.extents.T.contiguous()
    first = torch.searchsorted(torch.tensor(reading.ends), start, right=True)
    last = torch.searchsorted(torch.tensor(reading.starts), end) - 1
    can_end = ~torch.tensor([*reading.is_punctuation, True])
    is_possible = (first <= last) & can_end[first] & can_end[last]
    for words in likely_sentences(reading, split_sentences(reading.text)):
        places = words.places
        own = is_possible & (places.start <= first) & (last < places.stop)
        columns = targets.tiers[own], first[own] - places.start, last[own] - places.start
        yield MarkedSentence(words, torch.stack(columns, dim=1), targets.probabilities[own])


def _innermost(spans: Sequence[Span]) -> Iterator[Span]:
    """The spans that hold no shorter one."""
    earliest_end = float("inf")
    for start, end in sorted({(s.start, s.end) for s in spans}, key=lambda e: (-e[0], e[1])):
        if end < earliest_end:
            earliest_end = end
            yield Span(start, end)


def _segments_in(
    sentence: range, spans: list[range], is_punctuation: list[bool]
) -> Iterator[tuple[int, int]]:
    """The part of each span that is in the sentence, without punctuation at its ends."""
    free = sentence.start  # Two spans can share a word that one of them ends in the middle of.
    for span in islice(spans, bisect_right(spans, free, key=lambda words: words.stop), None):
        if span.start >= sentence.stop:
            return
        part = range(max(span.start, free), min(span.stop, sentence.stop))
        if words := [word for word in part if not is_punctuation[word]]:
            free = words[-1] + 1
            yield words[0] - sentence.start, words[-1] - sentence.start
