"""Undo what copying from a PDF, a web page or a chat does to a text, before the model reads it.

A word with an invisible character or a ligature in it becomes tokens that the encoder has never
seen together, and its span vanishes. Each step here finds one such kind of edit, and the steps run
one after another, so that they also mend a word with several faults. Every step remembers its
edits, and offsets travel back through them into the user's own text.
"""

import unicodedata
from collections.abc import Iterator

import regex

from propspan.detector.edits import Edit, EditedText, Extent
from propspan.detector.hyphenation import line_end_hyphens
from propspan.detector.markdown import markdown_emphasis, markdown_markup

MARKS = r"\p{M}{1,30}"
"""Unicode's own limit for real text. Normalising a longer run takes quadratic time."""
ACCENTS = regex.compile(MARKS)
ACCENTS_BACKWARDS = regex.compile(rf"(?r)[\p{{L}}\p{{N}}\p{{P}}\p{{S}}]{MARKS}")

INVISIBLE = regex.compile(
    # A soft hyphen at the end of a line is where a word was broken.
    r"\xad[ \t]*+(?:\r\n|[\n\r])[ \t]*+(?=\p{L})"
    # Joiners are part of the spelling in Persian, in Indian scripts and in emoji.
    r"|(?<![^\p{ASCII}\p{Latin}\p{Greek}\p{Cyrillic}\p{P}\p{Z}\p{Cf}])[\u200c\u200d]++"
    r"|[\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]++"
)
DECOMPOSED = regex.compile(rf"\P{{M}}{MARKS}|[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?")
STYLED = regex.compile(
    "["
    "\ufb00-\ufb06\u0132\u0133"  # Latin ligatures
    "\ufb50-\ufdcf\ufdf0-\ufdfc\ufe80-\ufefc"  # Arabic letters in the shapes that a PDF holds
    "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a"  # Full-width digits and letters
    "\U0001d400-\U0001d7ff"  # The bold and italic letters of social media
    "\u2010\u2011"  # A typesetter's hyphens
    "]"
)


class CleanText:
    """A text as the model should read it, with the way back to the user's offsets."""

    def __init__(self, original: str) -> None:
        self.original = self.text = original
        self._steps: list[EditedText] = []
        for find_edits in (
            _invisible_characters,
            _styled_letters,
            _decomposed_accents,
            markdown_markup,
            markdown_emphasis,
            line_end_hyphens,
        ):
            if edits := list(find_edits(self.text)):
                self._steps.append(EditedText(self.text, edits))
                self.text = self._steps[-1].text

    def to_original(self, extent: Extent) -> Extent:
        """The user's range for a clean one. It never parts a letter from its accents."""
        for step in reversed(self._steps):
            extent = step.to_original(extent)
        start, end = extent
        if letter := ACCENTS_BACKWARDS.match(self.original, 0, start + 1):
            start = letter.start()
        if accents := ACCENTS.match(self.original, end):
            end = accents.end()
        return start, end

    def to_clean(self, extent: Extent) -> Extent:
        """The clean range for one of the user's."""
        for step in self._steps:
            extent = step.to_edited(extent)
        return extent


def _invisible_characters(text: str) -> Iterator[Edit]:
    return (Edit(*match.span()) for match in INVISIBLE.finditer(text))


def _styled_letters(text: str) -> Iterator[Edit]:
    for match in STYLED.finditer(text):
        plain = unicodedata.normalize("NFKC", match[0]).replace("\u2010", "-")
        yield Edit(*match.span(), plain.strip())


def _decomposed_accents(text: str) -> Iterator[Edit]:
    for match in DECOMPOSED.finditer(text):
        composed = unicodedata.normalize("NFC", match[0])
        if len(composed) < len(match[0]):
            yield Edit(*match.span(), composed)
