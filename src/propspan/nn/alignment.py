"""Map between a text's characters and its tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import regex
from tokenizers import Tokenizer

from propspan.core.scripts import UNSPACED

LETTER = rf"[[\w\p{{N}}]--[{UNSPACED}]]"
INSIDE_WORD = regex.compile(
    rf"(?V1)(?<={LETTER})['’]?{LETTER}|(?<={LETTER}['’]){LETTER}|(?<=\p{{L}}\p{{M}}*)\p{{M}}"
)


def pieces_within(starts: Sequence[int], ends: Sequence[int], start: int, end: int) -> range:
    """Find which of a text's ordered pieces, such as tokens, share a character with a range.

    A piece that only touches the range does not count, so a range of spaces may have none.
    """
    first = bisect_right(ends, start)
    if start >= end:
        return range(first, first)
    return range(first, max(first, bisect_left(starts, end)))


@dataclass(frozen=True)
class Tokens:
    """A text's tokens, without special ones, and the characters that each covers."""

    ids: list[int]
    starts: list[int]
    ends: list[int]

    @classmethod
    def of(cls, text: str, parts: Sequence[tuple[int, int]], tokenizer: Tokenizer) -> Self:
        """Tokenize the given parts of a text, so that no token reaches from one into the next."""
        tokens = cls([], [], [])
        # A published file may set these, and so does each call through transformers.
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # "<s>" in an article is text
        encoded = tokenizer.encode_batch(
            [text[start:end] for start, end in parts], add_special_tokens=False
        )
        for (shift, _), part in zip(parts, encoded, strict=True):
            for id, (start, end) in zip(part.ids, part.offsets, strict=True):
                # Some tokenizers count the space before a word as part of it.
                if visible := text[shift + start : shift + end].lstrip():
                    tokens.ids.append(id)
                    tokens.starts.append(shift + end - len(visible))
                    tokens.ends.append(shift + end)
        return tokens

    def within(self, start: int, end: int) -> range:
        """Give the indices of the tokens that share a character with a range of the text."""
        return pieces_within(self.starts, self.ends, start, end)

    def word_starts(self, text: str) -> list[int]:
        """List the tokens that start a word, which is letters, digits and inner apostrophes.

        In a script without spaces, each token is a word.
        """
        return [
            index
            for index, start in enumerate(self.starts)
            if index == 0
            or start > self.ends[index - 1]
            or (start == self.ends[index - 1] and not INSIDE_WORD.match(text, start))
        ]

    def __len__(self) -> int:
        return len(self.ids)
