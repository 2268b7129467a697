"""An article as tokens, cut into windows that the encoder can take.

Line breaks and the shape of quotes play no part, so that a text reads the same however it was
saved.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tokenizers import Tokenizer

from propspan.nn.alignment import Tokens

STRAIGHT_QUOTES = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")
INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
# Tokenizers are fastest on many short texts. A part starts with the space before its first word.
PART = re.compile(r".{1,2000}\S{0,2000}", re.DOTALL)
AFTER_STOP = re.compile(r"""[.?!]["')\]]{0,3} +(?=[^ a-z])""")
"""A good place to cut. It is no sentence splitter: a wrong cut costs only a little context, and
the cuts must not depend on line breaks, nor move under adapters that have learned with them."""
WORD_START = re.compile(r" (?=[^ ])")


@dataclass(frozen=True)
class Window:
    """The tokens of one pass through the encoder."""

    seen: range
    """The tokens that the encoder sees."""
    own: range
    """Those of them that this window labels. Each token is one window's own."""

    def __len__(self) -> int:
        return len(self.seen)


Placed = tuple[int, Window]
"""A window, after the index of its article."""


def plain(text: str) -> str:
    """The text with straight quotes and only one kind of space. No character moves."""
    return INVISIBLE.sub(" ", text).translate(STRAIGHT_QUOTES)


def tokenize(plain_text: str, tokenizer: Tokenizer) -> Tokens:
    """The tokens of a whole article, with their offsets in it."""
    # The space makes the first word the same token as it would be anywhere else.
    spaced = " " + plain_text
    tokens = Tokens.of(spaced, [match.span() for match in PART.finditer(spaced)], tokenizer)
    return Tokens(tokens.ids, [s - 1 for s in tokens.starts], [e - 1 for e in tokens.ends])


def windows_of(plain_text: str, tokens: Tokens, size: int, context: int) -> Iterator[Window]:
    """Windows end after a stop where they can, or else between words."""
    token_at = {start: index for index, start in reversed(list(enumerate(tokens.starts)))}
    preferences = [
        [token_at[match.end()] for match in kind.finditer(plain_text) if match.end() in token_at]
        for kind in (AFTER_STOP, WORD_START)
    ]
    start = 0
    while start < len(tokens):
        stop = min(start + size, len(tokens))
        if stop < len(tokens):
            latest = (
                cuts[index - 1] for cuts in preferences if (index := bisect_right(cuts, stop))
            )
            stop = next((cut for cut in latest if cut > start + size // 2), stop)
        seen = range(max(0, start - context), min(len(tokens), stop + context))
        yield Window(seen, own=range(start, stop))
        start = stop


def batches_of(articles: Iterable[Iterable[Window]], tokens: int) -> Iterator[list[Placed]]:
    """Gather the articles' windows into batches of about this many tokens.

    Only windows of one length share a batch. Padding would change the rounding, and with it an
    article's spans would depend on the articles beside it.
    """
    by_length = defaultdict(list)
    for index, windows in enumerate(articles):
        for window in windows:
            by_length[len(window)].append((index, window))
    # The longest go first, so that no core is left with one at the end.
    for length, placed in sorted(by_length.items(), reverse=True):
        size = max(1, tokens // length)
        yield from (placed[first : first + size] for first in range(0, len(placed), size))
