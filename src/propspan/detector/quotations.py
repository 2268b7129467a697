"""Find what stands between quotation marks, which is a speaker's wording and not the writer's.

The shape of a mark says little: “ opens in English and closes in German, and people mix straight
and curly ones. So a mark's neighbours say whether it opens or closes, and its shape only settles
doubt. Each family of marks is paired on its own, in one pass.

A quotation over several paragraphs opens again in each and closes only in the last. It is thus a
row of unclosed quotations, and those end with their paragraph.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from propspan.core.sentences import LINE_BREAK

Extent = tuple[int, int]

LONGEST_QUOTATION = 3_000
"""In characters. Marks that lie farther apart are taken for two slips, and not for a pair."""
LONGEST_UNCLOSED = 1_000

DOUBLE = re.compile("[\"“”„‟＂]|``|''|‘‘|’’")
SINGLE = re.compile("(?<!')'(?!')|(?<![‘’])[‘’](?![‘’])|[‚‛]")
FAMILIES = (DOUBLE, SINGLE, *map(re.compile, ["[«»]", "[‹›]", "[「」]", "[『』]", "[〝〞〟]"]))
ALWAYS_OPEN = {*"„‚「『〝", "``"}
ALWAYS_CLOSE = {*"」』〞〟"}
USUALLY_OPEN = {*"“‟«‹‘‛", "‘‘"}
USUALLY_CLOSE = {*"”»›’", "’’"}

BEFORE_OPENING = re.compile(r"[\s(\[{]|$")
AFTER_CLOSING = re.compile(r"[\s)\]},;:!?]|\.(?!\.)|$")
DASHES = ("-", "–", "—")
NEUTRAL = re.compile("[-–—:/…\"“„«‘']")
"""A single mark after one of these may open or close."""
ELISION = re.compile(r"(?:\d\d(?:s|\b(?!['’]))|em|n|till?|tis|twas|cause|bout)\b", re.IGNORECASE)
HEBREW_ACRONYM = re.compile('[א-ת]["”][א-ת](?![א-ת])')


class Role(Enum):
    """What a mark's neighbours say that it does."""

    OPENS = auto()
    CLOSES = auto()
    EITHER = auto()


@dataclass(frozen=True, slots=True)
class QuotationMark:
    """A quotation mark in its place."""

    start: int
    end: int
    shape: str
    role: Role
    doubtful: bool
    """Whether it could as well stand for inches, or be the apostrophe of "the boys' club"."""


class Quotations:
    """The parts of a text that are quoted, marks included."""

    def __init__(self, text: str, sentences: Sequence[Extent]) -> None:
        layout = _Layout(text, sentences)
        found = (extent for family in FAMILIES for extent in _pair(text, family, layout))
        self.extents: list[Extent] = []
        """In order, with nested quotations merged."""
        for start, end in sorted(found):
            if self.extents and start <= self.extents[-1][1]:
                start, earlier_end = self.extents.pop()
                end = max(end, earlier_end)
            self.extents.append((start, end))

    def hold(self, start: int, end: int) -> bool:
        """Whether more than half of a range is quoted."""
        first = bisect_right(self.extents, start, key=lambda extent: extent[1])
        stop = bisect_left(self.extents, end, key=lambda extent: extent[0])
        inside = sum(min(end, to) - max(start, since) for since, to in self.extents[first:stop])
        return 2 * inside > end - start

    def outside(self, text: str) -> str:
        """The text without its quotations: the writer's own words."""
        cuts = [(0, 0), *self.extents, (len(text), len(text))]
        return " ".join(text[start:end] for (_, start), (end, _) in pairwise(cuts))


class _Layout:
    """Where sentences, lines and paragraphs end, which is where an unclosed quotation may."""

    def __init__(self, text: str, sentences: Sequence[Extent]) -> None:
        self.sentence_starts = {start for start, _ in sentences}
        self.sentence_ends = [*(end for _, end in sentences), len(text)]
        breaks = [
            (end, len(LINE_BREAK.findall(text, end, start)))
            for (_, end), (start, _) in pairwise(sentences)
        ]
        self.line_ends = [*(end for end, count in breaks if count), len(text)]
        self.paragraph_ends = [*(end for end, count in breaks if count > 1), len(text)]

    def in_one_paragraph(self, start: int, end: int) -> bool:
        return end <= _next(self.paragraph_ends, start)

    def end_of_unclosed(self, start: int, reopened: int | None = None) -> int:
        """Where a quotation ends that has no closing mark, but perhaps a new opening one."""
        limit = start + LONGEST_UNCLOSED
        # Without blank lines, a line may be a sentence and not a paragraph.
        if reopened is not None and reopened <= limit and self.in_one_paragraph(start, reopened):
            return reopened
        line_end = _next(self.line_ends, start)
        return line_end if line_end <= limit else min(_next(self.sentence_ends, start), limit)


def _next(ends: list[int], position: int) -> int:
    return ends[bisect_right(ends, position)]


def _pair(text: str, family: re.Pattern[str], layout: _Layout) -> Iterator[Extent]:
    """The quotations that one family of marks makes."""
    single = family is SINGLE
    opened: list[QuotationMark] = []
    closed_in_doubt: QuotationMark | None = None
    for mark in _marks(text, family):
        if _opens(mark, opened[-1] if opened else None):
            if mark.start in layout.sentence_starts:
                yield from _unclosed(opened, layout, single, reopened=mark.start)
                opened = []
            opened.append(mark)
            closed_in_doubt = None
        elif opened:
            opening = opened[-1]
            near = mark.end - opening.start <= LONGEST_QUOTATION
            same_paragraph = layout.in_one_paragraph(opening.start, mark.end)
            if near and (same_paragraph or not mark.doubtful):
                yield opened.pop().start, mark.end
                closed_in_doubt = opening if mark.doubtful else None
            elif not near:
                yield from _unclosed(opened, layout, single)
                opened = []
        elif closed_in_doubt and not mark.doubtful:
            # A sure mark has nothing left to close, so the doubtful one was no quotation mark.
            if mark.end <= layout.end_of_unclosed(closed_in_doubt.start):
                yield closed_in_doubt.start, mark.end
            closed_in_doubt = None
    yield from _unclosed(opened, layout, single)


def _opens(mark: QuotationMark, opening: QuotationMark | None) -> bool:
    """Whether a mark opens a quotation, given the innermost one that is still open."""
    if opening is None and mark.shape in USUALLY_OPEN and mark.shape != "‘":
        return True
    if mark.role is not Role.EITHER:
        return mark.role is Role.OPENS
    if mark.shape in USUALLY_OPEN:
        return opening is None or opening.shape in USUALLY_OPEN
    return opening is None and mark.shape not in USUALLY_CLOSE


def _unclosed(
    marks: list[QuotationMark], layout: _Layout, single: bool, reopened: int | None = None
) -> Iterator[Extent]:
    for mark in marks:
        # A lone mark must plainly open, and a single one must also be followed by the next part.
        continued = reopened is not None and reopened - mark.start <= LONGEST_UNCLOSED
        plain = mark.role is Role.OPENS or mark.shape in USUALLY_OPEN
        if plain and (continued or not single or mark.start in layout.sentence_starts):
            yield mark.start, layout.end_of_unclosed(mark.start, reopened)


def _marks(text: str, family: re.Pattern[str]) -> Iterator[QuotationMark]:
    """A family's marks, without those that are plainly apostrophes."""
    for match in family.finditer(text):
        (start, end), shape = match.span(), match[0]
        before = text[start - 1 : start]
        if family is SINGLE:
            role = _role_of_single(text, start, shape)
            doubtful = before.isalnum()
        elif HEBREW_ACRONYM.match(text, max(start - 1, 0)):
            continue
        else:
            role = _role(text, start, end, shape)
            doubtful = family is DOUBLE and before.isnumeric()
        if role is not None and not (doubtful and role is Role.OPENS):
            yield QuotationMark(start, end, shape, role, doubtful)


def _role(text: str, start: int, end: int, shape: str) -> Role:
    if shape in ALWAYS_OPEN:
        return Role.OPENS
    if shape in ALWAYS_CLOSE:
        return Role.CLOSES
    may_open = not AFTER_CLOSING.match(text, end)
    may_close = not BEFORE_OPENING.match(text[start - 1 : start])
    if may_open == may_close:
        # Word processors choose a curly mark by the character before it, and so get these wrong.
        if shape == "“" and not may_open:
            return Role.CLOSES
        if shape == "”" and text[start - 1 : start] in DASHES and text[end : end + 1].isalnum():
            return Role.OPENS
        return Role.EITHER
    return Role.OPENS if may_open else Role.CLOSES


def _role_of_single(text: str, start: int, shape: str) -> Role | None:
    """The role of a single mark, or None for an apostrophe."""
    before, after = text[start - 1 : start], text[start + 1 : start + 2]
    role = _role(text, start, start + 1, shape)
    if shape in ALWAYS_OPEN:
        return role
    if not after.isalnum():
        return Role.CLOSES if role is Role.EITHER and before.isalnum() else role
    may_open = role is Role.OPENS or NEUTRAL.match(before)
    if not may_open or shape == "’" or ELISION.match(text, start + 1):
        return None
    return Role.OPENS
