"""Which characters a corpus's offsets count.

Editors and git add a byte order mark and carriage returns, before the labelling or after it. The
spans show which: under the right reading they hold their quoted text, or at least whole words.
"""

import re
from collections.abc import Iterator
from itertools import chain

from propspan.core.faults import quoted
from propspan.data.corpora.own.draft import Draft, DraftArticle, Mark

ASTRAL = re.compile("[\U00010000-\U0010ffff]")
SLIPS = 0.05
"""The share of spans that may cut a word before it looks systematic. PTC's is under 0.01."""


def settle_offsets(draft: Draft, whole_words: bool) -> None:
    """Give each article the text that its offsets count, and note the spans that do not fit it."""
    fitting = [
        [sum(fits(mark, text) for mark in article.marks) for text in readings(article)]
        for article in draft.articles
    ]
    in_corpus = [sum(column) for column in zip(*fitting, strict=True)]
    for article, own in zip(draft.articles, fitting, strict=True):
        evidence = list(zip(own, in_corpus, strict=True))
        best = [t for t, e in zip(readings(article), evidence, strict=True) if e == max(evidence)]
        article.text = best[0]
        faults = list(_misfits(article))
        if not faults and len({tuple(_text(mark, t) for mark in article.marks) for t in best}) > 1:
            faults = [
                f"{article.place}: the spans do not show whether their offsets count the carriage "
                "returns and the byte order mark; save the text without them and check offsets"
            ]
        draft.faults += faults
    if whole_words:
        draft.faults += _shifted(draft.articles)


def readings(article: DraftArticle) -> list[str]:
    """The texts that an article's offsets may count, the plainest first."""
    texts = article.text.removeprefix("\ufeff"), article.text
    return [reading for text in texts for reading in (text.replace("\r\n", "\n"), text)]


def _text(mark: Mark, text: str) -> str:
    parts = (text[span.start : span.end] for span in mark.fragments or [mark.span])
    return " ".join(" ".join(parts).split())


def _is_in(mark: Mark, text: str) -> bool:
    return 0 <= mark.span.start < mark.span.end <= len(text)


def _cuts_a_word(mark: Mark, text: str) -> bool:
    edges = mark.span.start, mark.span.end
    return any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in edges)


def fits(mark: Mark, text: str) -> bool:
    """Whether the span holds its quoted text, or if it has none, whole words."""
    if not _is_in(mark, text):
        return False
    if mark.quoted is not None:
        # Label Studio quotes a line break as a backslash and an n.
        found, given = (each.replace(r"\n", " ") for each in (_text(mark, text), mark.quoted))
        return found.split() == given.split()
    inside = text[mark.span.start : mark.span.end]
    return inside == inside.strip() and not _cuts_a_word(mark, text)


def _misfits(article: DraftArticle) -> Iterator[str]:
    for mark in article.marks:
        found = _text(mark, article.text)
        where = f"{mark.place}: {mark.span.start} to {mark.span.end}"
        if not _is_in(mark, article.text):
            size = f"{len(article.text):,} characters"
            yield f"{where} is no span of article {quoted(article.id)}, which has {size}"
        elif mark.quoted is not None and not fits(mark, article.text):
            yield f"{where} is {quoted(found)}, not {quoted(mark.quoted)}"
        elif not found:
            yield f"{where} holds nothing but white space"


def _shifted(articles: list[DraftArticle]) -> Iterator[str]:
    """The spans that cut words, where there are too many to be an annotator's slips.

    The offsets then count something else: in the whole corpus, in one article, or after emoji.
    """
    by_article = [
        [(mark, a.text) for mark in a.marks if mark.quoted is None and _is_in(mark, a.text)]
        for a in articles
    ]
    every = list(chain(*by_article))
    after_emoji = [(m, text) for m, text in every if ASTRAL.search(text, 0, m.span.end)]
    for group, share in (every, SLIPS), *((group, 0.5) for group in [after_emoji, *by_article]):
        cutting = [(mark, text) for mark, text in group if _cuts_a_word(mark, text)]
        if len(cutting) <= max(1, share * len(group)):
            continue
        for mark, text in cutting:
            yield (
                f"{mark.place}: {quoted(_text(mark, text))} cuts a word. Offsets count code "
                "points, and ends are exclusive; if these do, set `whole_words: false`"
            )
