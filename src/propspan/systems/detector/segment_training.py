"""Train the segment head on what the frozen network makes of the training articles.

The adapters have learned these articles, so the network is surer of them than it will ever be in
use. The head therefore gets few passes and much dropout, and its confidences are calibrated on the
validation articles afterwards. A student's head can also learn its teachers' segments in the news.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, count, groupby, islice
from math import ceil
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import dropout
from tqdm import tqdm

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.detector.lattice import log_likelihood
from propspan.detector.reading import Reader, Reading
from propspan.detector.segment_head import SegmentHead
from propspan.nn.batching import training_batches
from propspan.systems.detector import Tuning
from propspan.systems.detector.marking import MarkedSentence, annotated_sentences, taught_sentences
from propspan.systems.detector.targets import SegmentTargets, load_targets
from propspan.training.run import Run

CHARACTERS_AT_ONCE = 500_000
"""Only windows of one length share a batch, so it takes many articles to fill a GPU's."""
SENTENCES_IN_BATCH = 32
LEARNING_RATE = 2e-3
WEIGHT_DECAY = 0.05
CUE_DROPOUT = 0.5
LEAST_STEPS = 200
"""A few passes over a small corpus would be too few steps to learn anything."""


def train_segment_head(reader: Reader, run: Run, tuning: Tuning) -> SegmentHead:
    """The encoder reads each article once. The head is small, and learns on the CPU."""
    annotated = [*run.corpus.train, *run.sober_prose]
    sentences: list[MarkedSentence] = []
    for document, reading in readings_of(annotated, reader, "Frozen network", whole_cues=True):
        sentences += annotated_sentences(document, reading)
    if tuning.segment_news:
        sentences += _news_sentences(reader, run, tuning.segment_news)
    torch.manual_seed(run.seed)
    head = SegmentHead(reader.network.cue_width)
    fit_segments(head, sentences, tuning.segment_epochs, Random(run.seed))
    return head


def _news_sentences(reader: Reader, run: Run, texts: int) -> Iterator[MarkedSentence]:
    news = Random(run.seed).sample(run.unlabelled, min(len(run.unlabelled), texts))
    taught = load_targets(SegmentTargets, run.silver_folders, news)
    readings = readings_of(news, reader, "Frozen network on the news", whole_cues=True)
    for (_, reading), targets in zip(readings, taught, strict=True):
        yield from taught_sentences(targets, reading)


def readings_of(
    documents: Sequence[Document], reader: Reader, description: str, whole_cues: bool = False
) -> Iterator[tuple[Document, Reading]]:
    """Read a few articles at a time. Whole cues come in half precision, since all are kept."""
    reached = accumulate(len(document.text) for document in documents)
    groups = groupby(documents, key=lambda _: next(reached) // CHARACTERS_AT_ONCE)
    for group in tqdm([list(group) for _, group in groups], description, mininterval=2):
        readings = reader.read([document.text for document in group], whole_cues=whole_cues)
        for document, reading in zip(group, readings, strict=True):
            reading.cues = reading.cues.half() if whole_cues else reading.cues
            yield document, reading


def fit_segments(
    head: SegmentHead, sentences: Sequence[MarkedSentence], epochs: int, random: Random
) -> None:
    """Maximise the expected likelihood of the marked segments."""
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
    marked = torch.zeros_like(scores)
    for table, sentence in zip(marked, batch, strict=True):
        table.index_put_(tuple(sentence.segments.T), sentence.probabilities, accumulate=True)
    return -log_likelihood(scores, marked).mean()
