"""Whether a corpus's offsets count code points, or UTF-16 units, in which an emoji is two.

Tools that run in a browser tend to count UTF-16, and scripts code points, so one corpus may have
both. Each article's own spans decide, and where they cannot, those of the whole corpus do.
"""

from bisect import bisect_right
from dataclasses import replace

from propspan.core.document import Span
from propspan.data.corpora.own.draft import Draft, DraftArticle, Mark
from propspan.data.corpora.own.offsets import ASTRAL, fits, readings


def settle_units(draft: Draft, whole_words: bool, prefer_utf16: bool) -> None:
    """Turn the offsets that count UTF-16 units into code points."""
    articles = [article for article in draft.articles if ASTRAL.search(article.text)]
    choices = [_as_utf16(article, whole_words) for article in articles]
    in_corpus = sum(gain for gain, _ in choices)
    for article, (gain, marks) in zip(articles, choices, strict=True):
        if (gain or in_corpus or prefer_utf16) > 0:
            article.marks = marks


def _as_utf16(article: DraftArticle, whole_words: bool) -> tuple[int, list[Mark]]:
    """How many more spans fit if their offsets are UTF-16 units, and those spans in code points."""

    def fitting(marks: list[Mark], text: str) -> int:
        return sum(fits(mark, text) for mark in marks if whole_words or mark.quoted is not None)

    texts = readings(article)
    converted = ((_in_code_points(article.marks, text), text) for text in texts)
    marks, text = max(converted, key=lambda each: fitting(*each))
    return fitting(marks, text) - max(fitting(article.marks, text) for text in texts), marks


def _in_code_points(marks: list[Mark], text: str) -> list[Mark]:
    pair_ends = [emoji.end() + n for n, emoji in enumerate(ASTRAL.finditer(text), start=1)]

    def moved(span: Span) -> Span:
        start, end = (unit - bisect_right(pair_ends, unit) for unit in (span.start, span.end))
        return replace(span, start=start, end=end)

    return [replace(m, span=moved(m.span), fragments=tuple(map(moved, m.fragments))) for m in marks]
