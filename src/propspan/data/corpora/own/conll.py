"""CoNLL: a token a line with its tag last, in any of the schemes IO, IOB, BIO, BIOES and BILOU.

The files hold no running text, so it is rebuilt from the tokens.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from propspan.core.document import Span
from propspan.core.faults import quoted
from propspan.data.corpora.own.draft import Draft, DraftArticle, Mark

NEW_ARTICLE = re.compile(r"-DOCSTART-|#\s*newdoc\b")
TAGGED = re.compile(r"(?P<word>\S++)\s++(?:.*\s)?(?:O|(?P<part>[BIESLU])-(?P<label>.+))")
CLINGS_TO_LAST = re.compile(r"[.,;:!?%)\]”’…]+|['’](?:s|d|m|ll|re|ve)|n['’]t", re.IGNORECASE)
CLINGS_TO_NEXT = ("(", "[", "“", "‘", "$")


@dataclass(frozen=True, slots=True)
class TaggedWord:
    """One line of a file."""

    place: str
    word: str
    part: str | None
    """Where in a span the word is, as the first letter of its tag. None outside of spans."""
    label: str | None


Block = list[TaggedWord]
"""The words between two blank lines."""


def read_conll(draft: Draft, paths: list[Path]) -> None:
    """Add the articles of these files."""
    files_in_split = Counter(map(draft.split_of, paths))
    for path in paths:
        split, name = draft.split_of(path), path.relative_to(draft.folder).as_posix()
        articles = _blocks_by_article(draft, path)
        # As in Label Studio's export, where a blank line ends a task.
        by_block = len(articles) == 1 and files_in_split[split] == 1
        if by_block:
            articles = [[block] for block in articles[0]]
            draft.notes.append(f"{path}: no -DOCSTART- parts its articles, so blank lines do")
        for number, blocks in enumerate(articles, start=1):
            place, (text, marks) = blocks[0][0].place, _text_and_marks(blocks)
            article = DraftArticle(place, f"{name}:{number}", text, split, marks, not by_block)
            draft.articles.append(article)


def _blocks_by_article(draft: Draft, path: Path) -> list[list[Block]]:
    articles: list[list[Block]] = [[[]]]
    for place, line in draft.lines_of(path, blank=True):
        if NEW_ARTICLE.match(line):
            articles.append([[]])
        elif not line:
            articles[-1].append([])
        elif tagged := TAGGED.fullmatch(line):
            articles[-1][-1].append(TaggedWord(place, **tagged.groupdict()))
        elif not line.startswith("#"):
            expected = "expected a token and a tag such as O or B-Insult"
            draft.faults.append(f"{place}: {expected}: {quoted(line)}")
    return [list(filter(None, blocks)) for blocks in articles if any(blocks)]


def _text_and_marks(blocks: list[Block]) -> tuple[str, list[Mark]]:
    extents: list[tuple[TaggedWord, int, int]] = []
    pieces, length = [], 0
    for gap, word, continues in _spaced(blocks):
        pieces += [gap, word.word]
        start = length + len(gap)
        length = start + len(word.word)
        if continues:
            extents[-1] = extents[-1][0], extents[-1][1], length
        elif word.part:
            extents.append((word, start, length))
    text = "".join(pieces)
    return text, [
        Mark(first.place, Span(start, end, first.label), text[start:end])
        for first, start, end in extents
    ]


def _spaced(blocks: list[Block]) -> Iterator[tuple[str, TaggedWord, bool]]:
    """Each word, after the space before it, and whether it continues the last word's span."""
    for number, block in enumerate(blocks):
        yield "\n" if number else "", block[0], False
        for last, word in pairwise(block):
            clings = last.word in CLINGS_TO_NEXT or CLINGS_TO_LAST.fullmatch(word.word)
            is_inside = last.part in ("B", "I") and word.part in ("I", "E", "L")
            yield "" if clings else " ", word, is_inside and word.label == last.label
