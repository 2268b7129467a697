"""How predictions differ from the gold, whatever system made them."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from propspan.core.document import Span
from propspan.core.ranges import Range, merged
from propspan.scoring.metrics import Spans
from propspan.scoring.overlap import intersections, length

PARTLY, FULLY = 0.15, 0.75
Combine = Callable[[Iterable[int]], int]


def covered_shares(predicted: Spans, gold: Spans, combine: Combine = sum) -> dict[str, list[float]]:
    """For each technique, most frequent first, the share of each gold span that was marked.

    `max` in place of `sum` counts only the one predicted span that covers most.
    """
    shares = defaultdict(list)
    for article, spans in gold.items():
        cover = _Cover(merged(predicted.get(article, ())), combine)
        for span in spans:
            shares[span.technique or "Any"].append(cover.of(span) / (span.end - span.start))
    return dict(sorted(shares.items(), key=lambda item: (-len(item[1]), item[0])))


def missed_partly_fully(shares: Sequence[float]) -> tuple[int, int, int]:
    """How many of the covered shares fall in each of Basseto et al.'s three bands."""
    missed, fully = sum(s < PARTLY for s in shares), sum(s >= FULLY for s in shares)
    return missed, len(shares) - missed - fully, fully


def best_fits(predicted: Spans, gold: Spans) -> list[float]:
    """Each predicted span's best intersection over union, with both sides merged as in SI."""
    fits: list[float] = []
    for article, spans in predicted.items():
        found = merged(spans)
        best = dict.fromkeys(found, 0.0)
        for ours, theirs, shared in intersections(found, merged(gold.get(article, ()))):
            best[ours] = max(best[ours], shared / (length(ours) + length(theirs) - shared))
        fits += best.values()
    return fits


def label_pairs(classified: Sequence[Span], gold: Sequence[Span]) -> Iterator[tuple[Span, Span]]:
    """Each gold span of an article with its prediction.

    The labels of one span are matched as a whole, as in scoring: their order means nothing.
    """
    wanted, found = (
        Counter(Span(span.start, span.end, span.technique) for span in spans)
        for spans in (gold, classified)
    )
    yield from ((span, span) for span in (wanted & found).elements())
    missed, wrong = (
        sorted(spans.elements(), key=lambda span: (span.start, span.end, span.technique))
        for spans in (wanted - found, found - wanted)
    )
    yield from zip(missed, wrong, strict=True)


def confusion(classified: Spans, gold: Spans) -> Counter[tuple[str, str]]:
    """How often each true technique, which comes first, got each predicted one."""
    return Counter(
        (str(truth.technique), str(guess.technique))
        for article, spans in gold.items()
        for truth, guess in label_pairs(classified.get(article, ()), spans)
    )


class _Cover:
    """Combines how much each of some disjoint ranges covers of a span, in logarithmic time.

    Gold spans may nest, so one sweep will not do. The lengths are kept in a segment tree instead:
    each level combines the pairs of the level below.
    """

    def __init__(self, ranges: list[Range], combine: Combine) -> None:
        self.ranges, self.combine = ranges, combine
        self.levels = [list(map(length, ranges))]
        while len(below := self.levels[-1]) > 1:
            self.levels.append([combine(below[i : i + 2]) for i in range(0, len(below), 2)])

    def of(self, span: Span) -> int:
        first = bisect_right(self.ranges, span.start, key=lambda extent: extent[1])
        last = bisect_left(self.ranges, span.end, key=lambda extent: extent[0]) - 1
        if last < first:
            return 0
        # Only the outermost ranges can stick out of the span.
        outermost = (self.ranges[index] for index in {first, last})
        clipped = [min(end, span.end) - max(start, span.start) for start, end in outermost]
        return self.combine([*clipped, *self._nodes(first + 1, last)])

    def _nodes(self, low: int, high: int) -> Iterator[int]:
        """The few nodes that stand for the ranges from `low` up to, but without, `high`."""
        for level in self.levels:
            if low >= high:
                return
            if low % 2:
                yield level[low]
            if high % 2:
                yield level[high - 1]
            low, high = (low + 1) // 2, high // 2
