"""Train the segment head on what the frozen network makes of the training articles.

The adapters have learned these articles, so the network is surer of them than it will ever be in
use. The head therefore gets few passes and much dropout, and its confidences are calibrated on the
validation articles afterwards.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count, islice
from math import ceil
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import dropout
from tqdm import tqdm

from propspan.core.document import Document, Span
from propspan.core.errors import UserError
from propspan.core.sentences import split_sentences
from propspan.detector.lattice import log_likelihood
from propspan.detector.reading import Reading
from propspan.detector.segment_head import SegmentHead, SentenceWords
from propspan.detector.segments import likely_sentences
from propspan.nn.batching import training_batches
from propspan.scoring.overlap import merged

SENTENCES_IN_BATCH = 32
LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.05
CUE_DROPOUT = 0.5
LEAST_STEPS = 200
"""A few passes over a small corpus would be too few steps to learn anything."""


@dataclass(frozen=True)
class MarkedSentence:
    """A sentence with its true segments, each as a tier, a first word and a last word."""

    words: SentenceWords
    segments: list[tuple[int, int, int]]

    def __len__(self) -> int:
        return len(self.words)


def marked_sentences(document: Document, reading: Reading) -> Iterator[MarkedSentence]:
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
        yield MarkedSentence(words, segments)


def fit_segments(
    head: SegmentHead, sentences: Sequence[MarkedSentence], epochs: int, random: Random
) -> None:
    """Maximise the likelihood of the true segments."""
    if not sentences:
        raise UserError("The network marks nothing in its training articles. Train it for longer.")
    sample = random.sample(sentences, min(len(sentences), 1000))
    cues = torch.cat([sentence.words.cues for sentence in sample]).float()
    head.centre, head.spread = cues.mean(dim=0), cues.std(dim=0, correction=0) + 0.05

    steps = max(LEAST_STEPS, epochs * ceil(len(sentences) / SENTENCES_IN_BATCH))
    optimizer = torch.optim.AdamW(
        head.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(20 * (step + 1), steps - step) / steps
    )
    batches = chain.from_iterable(
        training_batches(sentences, SENTENCES_IN_BATCH, random) for _ in count()
    )
    head.train()
    for batch in tqdm(islice(batches, steps), "Segments", steps, mininterval=2):
        _loss(head, batch).backward()
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
    head.eval()


def _loss(head: SegmentHead, batch: list[MarkedSentence]) -> Tensor:
    # One mask serves all the words of a sentence, so that none can fill in for its neighbour.
    masks = dropout(torch.ones(len(batch), len(head.centre)), CUE_DROPOUT)
    cues = [
        head.centre.lerp(sentence.words.cues.float(), mask)
        for sentence, mask in zip(batch, masks, strict=True)
    ]
    projected = head.project(torch.cat(cues)).split([len(sentence) for sentence in batch])
    scores = head([replace(s.words, cues=part) for s, part in zip(batch, projected, strict=True)])
    marked = torch.zeros_like(scores, dtype=torch.bool)
    for index, sentence in enumerate(batch):
        for segment in sentence.segments:
            marked[index, *segment] = True
    return -log_likelihood(scores, marked).mean()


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
