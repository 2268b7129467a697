"""The spans worth scoring, as tensors of (span, first word and the word after its last)."""

from collections.abc import Iterable

import torch
from torch import Tensor

from propspan.systems.shared.enumeration.words import Words, is_filler


def candidates_of(words: Words, max_width: int) -> Tensor:
    """List in order the spans up to a width that hold more than determiners and punctuation."""
    starts = torch.arange(len(words)).repeat_interleave(max_width)
    stops = starts + torch.arange(1, max_width + 1).repeat(len(words))
    spans = torch.stack([starts, stops], dim=1)[stops <= len(words)]
    content_before = torch.tensor([0, *(not is_filler(word) for word in words.texts)]).cumsum(0)
    return spans[content_before[spans[:, 1]] > content_before[spans[:, 0]]]


def as_spans(ranges: Iterable[range]) -> Tensor:
    """Turn ranges of words into a tensor of spans."""
    return torch.tensor([(r.start, r.stop) for r in ranges], dtype=torch.long).view(-1, 2)


def as_ranges(spans: Tensor) -> list[range]:
    """Turn a tensor of spans into ranges of words."""
    return [range(start, stop) for start, stop in spans.tolist()]


def united(spans: Tensor) -> Tensor:
    """Merge the spans that share a word. They must come in the order of their starts."""
    ranges: list[range] = []
    for span in as_ranges(spans):
        if ranges and span.start < ranges[-1].stop:
            ranges[-1] = range(ranges[-1].start, max(span.stop, ranges[-1].stop))
        else:
            ranges.append(span)
    return as_spans(ranges)


def intersection_over_union(first: Tensor, second: Tensor) -> Tensor:
    """Measure each pair's overlap in words, as (span of the first, span of the second)."""
    starts, stops = first[:, None, 0], first[:, None, 1]
    shared = torch.minimum(stops, second[:, 1]) - torch.maximum(starts, second[:, 0])
    spanned = torch.maximum(stops, second[:, 1]) - torch.minimum(starts, second[:, 0])
    return shared.clamp(min=0) / spanned
