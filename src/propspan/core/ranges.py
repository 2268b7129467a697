"""The characters that some spans cover between them."""

from collections.abc import Iterable

from propspan.core.document import Span

Range = tuple[int, int]


def merged(spans: Iterable[Span]) -> list[Range]:
    """Sorted, disjoint ranges. Spans that share a character join; those that only touch do not."""
    ranges: list[Range] = []
    for start, end in sorted((span.start, span.end) for span in spans if span.start < span.end):
        if ranges and start < ranges[-1][1]:
            ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
        else:
            ranges.append((start, end))
    return ranges
