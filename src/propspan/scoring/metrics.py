"""The four tasks' metrics. Each takes labels by article id, and ignores their order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, zip_longest

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.faults import refuse
from propspan.labels.sentences import LABELS
from propspan.scoring.overlap import tally_characters, tally_matches, tally_overlap
from propspan.scoring.scores import Scores, Tally

__all__ = [
    "SCORERS",
    "Scores",
    "char_f1",
    "iou_f1",
    "score_flc",
    "score_si",
    "score_slc",
    "score_tc",
]

Spans = Mapping[str, Sequence[Span]]
SentenceLabels = Mapping[str, Mapping[int, bool]]
# How often each (item, class) is listed. An item is named in words, ready for a message.
Choices = Counter[tuple[str, str]]


def score_si(predicted: Spans, gold: Spans) -> Scores:
    """Span identification: partial credit for overlap, techniques ignored."""
    companions = {
        "iou": _tally_articles(predicted, gold, tally_matches),
        "char": _tally_articles(predicted, gold, tally_characters),
    }
    return Scores(_tally_articles(predicted, gold), companions=companions)


def iou_f1(predicted: Spans, gold: Spans) -> float:
    """F1 of merged spans, which match if their intersection is over half of their union."""
    return _tally_articles(predicted, gold, tally_matches).f1


def char_f1(predicted: Spans, gold: Spans) -> float:
    """F1 of the characters that each side marks."""
    return _tally_articles(predicted, gold, tally_characters).f1


def score_flc(predicted: Spans, gold: Spans) -> Scores:
    """Fragment-level classification: partial credit for overlap within a technique."""
    found, wanted = _by_technique(predicted), _by_technique(gold)
    classes = {
        name: _tally_articles(found.get(name, {}), wanted.get(name, {}))
        for name in sorted(found.keys() | wanted.keys())
    }
    return Scores(Tally.pooled(classes.values()), classes)


def score_tc(predicted: Spans, gold: Spans) -> Scores:
    """Technique classification of exactly the gold spans: micro-averaged F1."""
    classes = _tally_choices(_span_choices(predicted), _span_choices(gold))
    return Scores(Tally.pooled(classes.values()), classes)


def score_slc(
    predicted: SentenceLabels, gold: SentenceLabels, classes: tuple[str, str] = LABELS
) -> Scores:
    """Sentence classification of exactly the gold lines: F1 of the second class, the True one."""
    tallies = _tally_choices(_line_choices(predicted, classes), _line_choices(gold, classes))
    both = {name: tallies.get(name, Tally(0, 0, 0, 0)) for name in classes}
    return Scores(both[classes[1]], both)


SCORERS: dict[str, Callable[..., Scores]] = {
    "si": score_si,
    "tc": score_tc,
    "flc": score_flc,
    "slc": score_slc,
}


def _tally_articles(
    predicted: Spans,
    gold: Spans,
    tally: Callable[[Sequence[Span], Sequence[Span]], Tally] = tally_overlap,
) -> Tally:
    articles = predicted.keys() | gold.keys()
    return Tally.pooled([tally(predicted.get(id, ()), gold.get(id, ())) for id in articles])


def _by_technique(spans: Spans) -> Mapping[str, Spans]:
    groups: dict[str, dict[str, list[Span]]] = defaultdict(lambda: defaultdict(list))
    for article in spans:
        for span in spans[article]:
            groups[_technique(article, span)][article].append(span)
    return groups


def _technique(article: str, span: Span) -> str:
    if span.technique is None:
        raise UserError(f"span {span.start}-{span.end} of article {article} has no technique")
    return span.technique


def _span_choices(spans: Spans) -> Choices:
    return Counter(
        (f"span {span.start}-{span.end} of article {article}", _technique(article, span))
        for article in spans
        for span in spans[article]
    )


def _line_choices(labels: SentenceLabels, classes: tuple[str, str]) -> Choices:
    return Counter(
        (f"line {line} of article {article}", classes[bool(flagged)])
        for article in labels
        for line, flagged in labels[article].items()
    )


def _tally_choices(predicted: Choices, gold: Choices) -> dict[str, Tally]:
    """Match as multisets, because a span with two techniques has two rows in either order."""
    _require_same_items(predicted, gold)
    found, wanted, right = (
        Counter(name for _, name in choices.elements())
        for choices in (predicted, gold, predicted & gold)
    )
    return {
        name: Tally(found[name], wanted[name], right[name], right[name])
        for name in sorted(found | wanted)
    }


def _require_same_items(predicted: Choices, gold: Choices) -> None:
    found, wanted = (Counter(item for item, _ in side.elements()) for side in (predicted, gold))
    if found == wanted:
        return
    missing, extra = wanted - found, found - wanted
    summary = (
        "the predictions must have one row for each gold row: "
        f"{missing.total()} missing, {extra.total()} extra"
    )
    # Alternate the two kinds, so that a capped listing shows both.
    pairs = zip_longest(
        (f"missing: {item}" for item in missing.elements()),
        (f"extra: {item}" for item in extra.elements()),
    )
    refuse([summary, *filter(None, chain.from_iterable(pairs))])
