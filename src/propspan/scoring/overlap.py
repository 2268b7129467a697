"""Three ways to credit the spans of one article, each on the ranges that `merged` gives.

The official one counts a span once, whatever its length, so mixing tiny spans with huge ones can
raise it. Matching by intersection over union and counting characters both expose that.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import fsum

from propspan.core.document import Span
from propspan.core.ranges import Range, merged
from propspan.scoring.scores import Tally


def tally_overlap(predicted: Iterable[Span], gold: Iterable[Span]) -> Tally:
    """Credit each span with the share of its characters that the other side covers."""
    found, wanted = merged(predicted), merged(gold)
    return Tally(len(found), len(wanted), _coverage(found, wanted), _coverage(wanted, found))


def tally_matches(predicted: Iterable[Span], gold: Iterable[Span]) -> Tally:
    """Credit the pairs whose intersection is over half of their union.

    A side's ranges are disjoint, so none can be in two such pairs.
    """
    found, wanted = merged(predicted), merged(gold)
    matches = sum(
        2 * shared > length(ours) + length(theirs) - shared
        for ours, theirs, shared in intersections(found, wanted)
    )
    return Tally(len(found), len(wanted), matches, matches)


def tally_characters(predicted: Iterable[Span], gold: Iterable[Span]) -> Tally:
    """Credit each character that both sides mark."""
    found, wanted = merged(predicted), merged(gold)
    both = sum(shared for _, _, shared in intersections(found, wanted))
    return Tally(sum(map(length, found)), sum(map(length, wanted)), both, both)


def intersections(
    first: Sequence[Range], second: Sequence[Range]
) -> Iterator[tuple[Range, Range, int]]:
    """Each pair of ranges that meet, with how many characters they share.

    Both lists are sorted and disjoint, so one sweep finds them all.
    """
    i = j = 0
    while i < len(first) and j < len(second):
        ours, theirs = first[i], second[j]
        if (shared := min(ours[1], theirs[1]) - max(ours[0], theirs[0])) > 0:
            yield ours, theirs, shared
        if ours[1] <= theirs[1]:
            i += 1
        else:
            j += 1


def length(extent: Range) -> int:
    """The number of characters in a range."""
    return extent[1] - extent[0]


def _coverage(ranges: list[Range], cover: list[Range]) -> float:
    """The covered share of each range, summed."""
    covered = dict.fromkeys(ranges, 0)
    for extent, _, shared in intersections(ranges, cover):
        covered[extent] += shared
    return fsum(shared / length(extent) for extent, shared in covered.items())
