"""How often an article repeats itself, which an encoder cannot see from one window."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import log1p

from propspan.detector.stems import Stem
from propspan.nn.alignment import Tokens

LONGEST_PHRASE = 4
REACH = 10_000
"""In characters. In a book every phrase comes again somewhere, so only nearby repeats count."""
TOKEN_FEATURES = 2 * LONGEST_PHRASE
SPAN_FEATURES = 6

Phrase = tuple[str, ...]


class Repeats:
    """Phrases are compared by the stems of their words, without stop words."""

    def __init__(self, content_words: Iterable[Stem]) -> None:
        words = list(content_words)
        self.stems = stems = [word.text for word in words]
        self.words = Tokens([0] * len(words), [w.start for w in words], [w.end for w in words])
        self.places: dict[Phrase, list[int]] = defaultdict(list)
        for length in range(1, LONGEST_PHRASE + 1):
            for index in range(len(stems) - length + 1):
                self.places[tuple(stems[index : index + length])].append(self.words.starts[index])

    def of_tokens(self, tokens: Tokens) -> list[list[float]]:
        """For each length of phrase: how often one with this word came before, and comes after."""
        of_words = [[0.0] * TOKEN_FEATURES for _ in self.stems]
        for phrase, places in self.places.items():
            if len(places) == 1:
                continue
            for place in places:
                first, column = bisect_left(self.words.starts, place), 2 * (len(phrase) - 1)
                before, after, _ = _counts(places, place)
                for row in of_words[first : first + len(phrase)]:
                    row[column] = max(row[column], before)
                    row[column + 1] = max(row[column + 1], after)
        features = [[0.0] * TOKEN_FEATURES] * len(tokens)
        for start, end, row in zip(self.words.starts, self.words.ends, of_words, strict=True):
            for index in tokens.within(start, end) if any(row) else ():
                features[index] = row
        return features

    def of_spans(self, extents: Sequence[tuple[int, int]]) -> list[list[float]]:
        """How often each span's phrase comes in the text, and how often as one of these spans."""
        ranges = [self.words.within(start, end) for start, end in extents]
        phrases = [
            (tuple(self.stems[words.start : words.stop]), self.words.starts[words.start])
            if words
            else ((), 0)
            for words in ranges
        ]
        marked: dict[Phrase, list[int]] = defaultdict(list)
        for phrase, place in sorted(set(phrases)):
            marked[phrase].append(place)
        return [
            [
                *_counts(self.places.get(phrase[:LONGEST_PHRASE], []), place),
                *_counts(marked[phrase], place),
            ]
            for phrase, place in phrases
        ]


def _counts(places: list[int], place: int) -> tuple[float, float, float]:
    """How often a phrase comes nearby before this place, how often after, and whether at all."""
    before = bisect_left(places, place) - bisect_left(places, place - REACH)
    after = bisect_right(places, place + REACH) - bisect_right(places, place)
    return log1p(before), log1p(after), float(before + after > 0)
