"""Articles and their targets, cut into the windows that the detector learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from tqdm import tqdm

from propspan.core.document import Document
from propspan.detector.network import Network, Prepared
from propspan.detector.windows import Window
from propspan.systems.detector.targets import Targets


class Lesson(NamedTuple):
    """An article, and what the detector should say of it."""

    document: Document
    article: Prepared
    targets: Targets


class SentenceTarget(NamedTuple):
    """A sentence's tokens in a window, and its probability of being flagged."""

    tokens: range
    probability: Tensor


class SpanTarget(NamedTuple):
    """A span's tokens in a window, and the probability of each technique."""

    tokens: range
    features: Tensor
    techniques: Tensor


@dataclass(frozen=True)
class WindowExample:
    """One window. Ranges count from the first token that it sees."""

    vectors: Tensor  # (token + 2, ...), from `Network.lower`
    features: Tensor  # (token, feature)
    tags: Tensor  # (token, inside and each technique)
    weights: Tensor  # (token), 0 in the context
    sentences: list[SentenceTarget]
    spans: list[SpanTarget]

    def __len__(self) -> int:
        return len(self.tags)


@torch.no_grad()
def make_examples(network: Network, lessons: Sequence[Lesson]) -> list[WindowExample]:
    """The frozen layers run here, once for all epochs."""
    articles = [lesson.article for lesson in lessons]
    lowered = network.over_windows(lambda ids, _: network.lower(ids).cpu(), articles)
    total = sum(len(article.windows) for article in articles)
    vectors: list[dict[Window, Tensor]] = [{} for _ in lessons]
    for index, window, result in tqdm(lowered, "Frozen layers", total, mininterval=2):
        vectors[index][window] = result
    return [
        example
        for lesson, of_windows in zip(lessons, vectors, strict=True)
        for example in _cut(network, lesson, of_windows)
    ]


def _cut(
    network: Network, lesson: Lesson, vectors: dict[Window, Tensor]
) -> Iterator[WindowExample]:
    document, article, targets = lesson
    extents = [(start, end) for start, end in targets.extents.tolist()]
    spans = [article.tokens.within(*extent) for extent in extents]
    features = network.describe_spans(article, extents)
    sentences = [article.tokens.within(s.start, s.end) for s in document.sentences]
    rows = targets.rows_at(torch.tensor(article.tokens.starts))
    for window in article.windows:
        seen = torch.tensor(window.seen)
        is_own = (window.own.start <= seen) & (seen < window.own.stop)
        yield WindowExample(
            vectors[window],
            article.features[seen],
            targets.tags[rows[seen]].float(),
            targets.weights[rows[seen]] * is_own,
            [SentenceTarget(part, targets.sentences[i]) for i, part in _centred(window, sentences)],
            [
                SpanTarget(part, features[i], targets.techniques[i])
                for i, part in _centred(window, spans)
            ],
        )


def _centred(window: Window, ranges: list[range]) -> Iterator[tuple[int, range]]:
    """Each range is learned once, as far as it is seen, in the window that owns its middle."""
    seen = window.seen
    for index, tokens in enumerate(ranges):
        if tokens and tokens[len(tokens) // 2] in window.own:
            start, stop = max(tokens.start, seen.start), min(tokens.stop, seen.stop)
            yield index, range(start - seen.start, stop - seen.start)
