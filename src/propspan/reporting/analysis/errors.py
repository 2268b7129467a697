"""How predictions differ from the gold, whatever system made them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from propspan.core.document import Span
from propspan.scoring.metrics import Spans
from propspan.scoring.overlap import merged

PARTLY, FULLY = 0.15, 0.75
Extent = tuple[int, int]


def covered_shares(
    predicted: Spans, gold: Spans, combine: Callable[[Iterable[int]], int] = sum
) -> dict[str, list[float]]:
    """For each technique, most frequent first, the share of each gold span that was marked.

    `max` in place of `sum` counts only the one predicted span that covers most.
    """
    shares = defaultdict(list)
    for article, spans in gold.items():
        found = merged(predicted.get(article, ()))
        for span in spans:
            covered = combine([0, *(_shared(each, (span.start, span.end)) for each in found)])
            shares[span.technique or "Any"].append(covered / (span.end - span.start))
    return dict(sorted(shares.items(), key=lambda item: (-len(item[1]), item[0])))


def missed_partly_fully(shares: Sequence[float]) -> tuple[int, int, int]:
    missed, fully = sum(s < PARTLY for s in shares), sum(s >= FULLY for s in shares)
    return missed, len(shares) - missed - fully, fully


def best_fits(predicted: Spans, gold: Spans) -> list[float]:
    """Each predicted span's best intersection over union, with both sides merged as in SI."""
    fits = []
    for article, spans in predicted.items():
        wanted = merged(gold.get(article, ()))
        for found in merged(spans):
            ratios = (_shared(found, w) / (max(*found, *w) - min(*found, *w)) for w in wanted)
            fits.append(max(ratios, default=0.0))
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


def _shared(first: Extent, second: Extent) -> int:
    return max(0, min(first[1], second[1]) - max(first[0], second[0]))
