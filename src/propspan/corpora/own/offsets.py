"""Which characters a corpus's offsets count.

Editors and git add a byte order mark and carriage returns, before the labelling or after it. The
spans show which: under the right reading they hold their quoted text, or at least whole words.
"""

from collections.abc import Iterator

from propspan.corpora.own.draft import Article, Draft, Mark
from propspan.labels.faults import quoted


def settle_offsets(draft: Draft) -> None:
    """Give each article the text that its offsets count, and note the spans that do not fit it."""
    fits = [
        [sum(_fits(mark, text) for mark in article.marks) for text in _readings(article)]
        for article in draft.articles
    ]
    in_corpus = [sum(column) for column in zip(*fits, strict=True)]
    for article, own in zip(draft.articles, fits, strict=True):
        evidence = list(zip(own, in_corpus, strict=True))
        best = [t for t, e in zip(_readings(article), evidence, strict=True) if e == max(evidence)]
        article.text = best[0]
        faults = list(_misfits(article))
        if not faults and len({tuple(_text(mark, t) for mark in article.marks) for t in best}) > 1:
            faults = [
                f"{article.place}: the spans do not show whether their offsets count the carriage "
                "returns and the byte order mark; save the text without them and check offsets"
            ]
        draft.faults += faults


def _readings(article: Article) -> list[str]:
    """The plainest first."""
    texts = article.text.removeprefix("\ufeff"), article.text
    return [reading for text in texts for reading in (text.replace("\r\n", "\n"), text)]


def _text(mark: Mark, text: str) -> str:
    return " ".join(text[mark.span.start : mark.span.end].split())


def _fits(mark: Mark, text: str) -> bool:
    start, end = mark.span.start, mark.span.end
    if not 0 <= start < end <= len(text):
        return False
    if mark.quoted is not None:
        return _text(mark, text) == " ".join(mark.quoted.split())
    cuts_a_word = any(i and text[i - 1 : i + 1].isalnum() for i in (start, end) if i < len(text))
    return not (cuts_a_word or text[start].isspace() or text[end - 1].isspace())


def _misfits(article: Article) -> Iterator[str]:
    for mark in article.marks:
        start, end, found = mark.span.start, mark.span.end, _text(mark, article.text)
        if not 0 <= start < end <= len(article.text):
            yield (
                f"{mark.place}: {start} to {end} is no span of article {quoted(article.id)}, "
                f"which has {len(article.text):,} characters"
            )
        elif mark.quoted is not None and found != " ".join(mark.quoted.split()):
            yield f"{mark.place}: {start} to {end} is {quoted(found)}, not {quoted(mark.quoted)}"
