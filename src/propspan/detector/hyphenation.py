"""Join the words that were broken at the end of a line.

"trai-/tors" loses its hyphen and "well-/known" keeps it. The best witness is the text itself, which
often has the same word unbroken. Otherwise the hyphen goes, unless a part is typical of compounds.
"""

import re
from collections.abc import Iterator

from propspan.core.sentences import word_set
from propspan.detector.edits import Edit

BREAK = re.compile(r"-(?<=\w-)[ \t]*+(?:\r\n|[\n\r])[ \t]*+(?=\w)")
PART = re.compile(r"\w{1,40}")
SPELLING = re.compile(r"\w+(?:-\w+)*")

COMPOUND_STARTS = word_set(
    "all anti far five four full half high ill left long low neo non one right self short so "
    "then three top two well year"
)
COMPOUND_ENDS = word_set(
    "based born called class free known led level like old profile related run style term wing year"
)
CONJUNCTIONS = word_set("and or und oder")
"""After these the hyphen hangs, as in "pre- and post-war"."""


def line_end_hyphens(text: str) -> Iterator[Edit]:
    """Delete each line break within a word, with the hyphen unless it belongs to the word."""
    breaks = list(BREAK.finditer(text))
    if not breaks:
        return
    spellings = set(SPELLING.findall(text.casefold()))
    for match in breaks:
        start, end = match.span()
        left = _part(text[max(start - 40, 0) : start][::-1])[::-1]
        right = _part(text[end : end + 40])
        if right not in CONJUNCTIONS:
            yield Edit(start + _is_compound(left, right, spellings), end)


def _part(text: str) -> str:
    match = PART.match(text)
    return match[0] if match else ""


def _is_compound(left: str, right: str, spellings: set[str]) -> bool:
    if f"{left}-{right}".casefold() in spellings:
        return True
    if (left + right).casefold() in spellings:
        return False
    if not (left + right).isalpha() or left[-1].isupper() != right[0].isupper():
        return True
    return left.casefold() in COMPOUND_STARTS or right.casefold() in COMPOUND_ENDS
