"""Partial credit for spans: each earns the share of its characters that the other side covers."""

from collections.abc import Iterable
from math import fsum

from propspan.core.document import Span
from propspan.scoring.scores import Tally


def merged(spans: Iterable[Span]) -> list[tuple[int, int]]:
    """Sorted, disjoint ranges. Spans that share a character join; those that only touch do not."""
    ranges: list[tuple[int, int]] = []
    for start, end in sorted((span.start, span.end) for span in spans if span.start < span.end):
        if ranges and start < ranges[-1][1]:
            ranges[-1] = ranges[-1][0], max(end, ranges[-1][1])
        else:
            ranges.append((start, end))
    return ranges


def tally_overlap(predicted: Iterable[Span], gold: Iterable[Span]) -> Tally:
    """Compare the spans of one article, whatever their techniques."""
    found, wanted = merged(predicted), merged(gold)
    return Tally(len(found), len(wanted), _coverage(found, wanted), _coverage(wanted, found))


def _coverage(ranges: list[tuple[int, int]], cover: list[tuple[int, int]]) -> float:
    """The covered share of each range, summed. Both lists are sorted, so one sweep does it."""
    shares = []
    index = 0
    for start, end in ranges:
        covered = 0
        while index < len(cover) and cover[index][0] < end:
            cover_start, cover_end = cover[index]
            covered += max(0, min(end, cover_end) - max(start, cover_start))
            if cover_end > end:
                break  # It may reach the next range too.
            index += 1
        shares.append(covered / (end - start))
    return fsum(shares)
