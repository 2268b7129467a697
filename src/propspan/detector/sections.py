"""Cut a very long text into sections that are read one at a time, so that memory stays flat."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

Extent = tuple[int, int]

FULL_SECTION = re.compile(r"(?:\s*+\S){150000}+(?=\s*\S)")
"""Blanks do not count, so that the cuts do not depend on how the text was saved."""


class Section(NamedTuple):
    """A stretch of a text, with the parts of sentences in it, counted from its own start."""

    start: int
    end: int
    sentences: list[Extent]
    first_sentence: int


def sections_of(text: str, sentences: Sequence[Extent]) -> Iterator[Section]:
    """Cut between sentences. One that is longer than a section is cut between words."""
    starts, ends = [start for start, _ in sentences], [end for _, end in sentences]
    start = 0
    while True:
        end = len(text)
        if full := FULL_SECTION.match(text, start):
            begun = bisect_right(starts, full.end())
            cuts = [*starts[begun - 1 : begun], text.rfind(" ", start, full.end()), full.end()]
            end = next(cut for cut in cuts if cut > (start + full.end()) // 2)
        first = bisect_right(ends, start)
        inside = sentences[first : bisect_left(starts, end)]
        parts = [(max(a, start) - start, min(b, end) - start) for a, b in inside]
        yield Section(start, end, parts, first)
        if not full:
            return
        start = end
