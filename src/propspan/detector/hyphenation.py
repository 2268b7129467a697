"""Join the words that were broken at the end of a line.

"trai-/tors" loses its hyphen and "well-/known" keeps it. The best witness is the text itself, which
often has the same word unbroken. Otherwise the hyphen goes, unless a part is typical of compounds.
"""

import re
from collections.abc import Iterator

from propspan.core.sentences import word_set
from propspan.detector.edits import Edit

BREAK = r"-[ \t]*+(?:\r\n|[\n\r])[ \t]*+"
ANY_BREAK = re.compile(BREAK)
# In a narrow column a word may be broken twice, so the second part is only looked at.
BROKEN_WORD = re.compile(rf"\b(?P<left>\w++)(?P<gap>{BREAK})(?=(?P<right>\w++))")
SPELLING = re.compile(r"\w+(?:-\w+)*")

COMPOUND_STARTS = word_set(
    "all anti far five four full half high ill left long low neo non one right self short then "
    "three top two well year"
)
COMPOUND_ENDS = word_set("based called class free known level like old profile related style year")
CONJUNCTIONS = word_set("and or und oder")
"""Before these the hyphen hangs, as in "pre- and post-war"."""


def line_end_hyphens(text: str) -> Iterator[Edit]:
    """Delete each line break within a word, with the hyphen unless it belongs to the word."""
    if not ANY_BREAK.search(text):
        return
    spellings = set(SPELLING.findall(text.casefold()))
    for match in BROKEN_WORD.finditer(text):
        start, end = match.span("gap")
        if match["right"] not in CONJUNCTIONS:
            keeps_hyphen = _is_compound(match["left"], match["right"], spellings)
            yield Edit(start + 1 if keeps_hyphen else start, end)


def _is_compound(left: str, right: str, spellings: set[str]) -> bool:
    if f"{left}-{right}".casefold() in spellings:
        return True
    if (left + right).casefold() in spellings:
        return False
    # As in "COVID-19", "anti-Trump" and "US-led".
    if not (left + right).isalpha() or left[-1].isupper() != right[0].isupper():
        return True
    return left.casefold() in COMPOUND_STARTS or right.casefold() in COMPOUND_ENDS
