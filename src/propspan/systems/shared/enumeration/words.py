"""An article as words, in which Basseto et al. measure their spans."""

import re

from propspan.core.document import Span
from propspan.nn.alignment import pieces_within

WORD = re.compile(r"\w+(?:['’]\w+)*|[^\w\s]")
"""A punctuation mark is a word too, and white space is none."""
DETERMINERS = frozenset(
    "a an the this that these those each every either neither another any some no all both".split()  # noqa: SIM905
)


class Words:
    """An article's words, and the characters that each covers."""

    def __init__(self, text: str) -> None:
        matches = list(WORD.finditer(text))
        self.texts = [match[0] for match in matches]
        self.starts = [match.start() for match in matches]
        self.ends = [match.end() for match in matches]

    def within(self, span: Span) -> range:
        """Give the indices of the words that share a character with a span."""
        return pieces_within(self.starts, self.ends, span.start, span.end)

    def extent(self, words: range) -> tuple[int, int]:
        """Give the start and the end of a range of words, in characters."""
        return self.starts[words.start], self.ends[words.stop - 1]

    def __len__(self) -> int:
        return len(self.texts)


def is_punctuation(word: str) -> bool:
    """Say whether a word has neither letters nor digits."""
    return not any(map(str.isalnum, word))


def is_filler(word: str) -> bool:
    """Say whether a word is punctuation or a determiner. Such words alone make no candidate."""
    return is_punctuation(word) or word.casefold() in DETERMINERS
