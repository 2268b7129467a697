"""The content words of a text, in a form in which a word's inflections are equal."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from propspan.core.scripts import UNSPACED
from propspan.nn.alignment import Tokens

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after all also an and any are as at be been being but by can could d did do does
        for from had has have he her him his how i if in into is it its just ll m more of on or re
        s said she so some such t than that the their them then there these they this those to ve
        very was were what when which who will with would""",
    )
)
ENDING = re.compile(r"(?<=\w{3})(?:ie[sd]|ing|e[sd]?|ly|y|(?<!s)s)$")

SPACED_WORD = regex.compile(rf"(?V1)[\w--[{UNSPACED}]]{{4,}}|\p{{Hangul}}{{2,}}")
UNSPACED_WORD = regex.compile(rf"[{UNSPACED}]{{2,}}")
STEM_LETTERS = 6


class Stem(NamedTuple):
    """Where a word stands, and what its repeats have in common."""

    start: int
    end: int
    text: str


def english_stems(text: str) -> Iterator[Stem]:
    """The words but for the stop words, without their endings."""
    for match in re.finditer(r"\w+", text):
        if (word := match[0].casefold()) not in STOP_WORDS:
            yield Stem(*match.span(), ENDING.sub("", word))


def foreign_stems(text: str, tokens: Tokens) -> list[Stem]:
    """The same for any language: short words count as stop words, and long ones are cut off.

    Where no spaces show the words, the encoder's tokens stand in for them.
    """
    extents = set(zip(tokens.starts, tokens.ends, strict=True))
    words = [*SPACED_WORD.finditer(text), *(UNSPACED_WORD.fullmatch(text, *e) for e in extents)]
    return sorted(Stem(w.start(), w.end(), w[0].casefold()[:STEM_LETTERS]) for w in words if w)
