"""Count words, so that rates of spans can be compared between texts."""

import regex

from propspan.core.sentences import BLANK

HAN = r"\p{Han}"
KANA = r"\p{Hiragana}\p{Katakana}ー"
SOUTHEAST_ASIAN = r"\p{Line_Break=Complex_Context}"
"""Thai, Lao, Khmer, Burmese and their relatives."""
UNSPACED = HAN + KANA + SOUTHEAST_ASIAN

# Where no spaces show the words, a run of letters is cut into pieces of a word's usual length.
COUNTED_WORD = regex.compile(
    rf"[{HAN}]{{1,2}}|[{KANA}]{{1,3}}|[{SOUTHEAST_ASIAN}]{{1,5}}"
    rf"|[\p{{L}}\p{{N}}][^{BLANK}{UNSPACED}–—]*"
)


def count_words(text: str) -> int:
    """The number of words between spaces and dashes. It is an estimate in scripts without them."""
    return sum(1 for _ in COUNTED_WORD.finditer(text))
