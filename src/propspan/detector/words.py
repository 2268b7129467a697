"""Count words, so that rates of spans can be compared between texts."""

import regex

from propspan.core.scripts import HAN, KANA, SOUTHEAST_ASIAN, UNSPACED
from propspan.core.sentences import BLANK

# Where no spaces show the words, a run of letters is cut into pieces of a word's usual length.
COUNTED_WORD = regex.compile(
    rf"[{HAN}]{{1,2}}|[{KANA}]{{1,3}}|[{SOUTHEAST_ASIAN}]{{1,5}}"
    rf"|[\p{{L}}\p{{N}}][^{BLANK}{UNSPACED}–—]*"
)


def count_words(text: str) -> int:
    """The number of words between spaces and dashes. It is an estimate in scripts without them."""
    return sum(1 for _ in COUNTED_WORD.finditer(text))
