"""What every view of a text needs: harmless characters, and the text cut where spans overlap."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from propspan.detector.results import Detection

CAVEAT = (
    "A flag marks wording that resembles a propaganda technique. It is no verdict on a writer, "
    "nor on whether a claim is true: quotations and fair comment are flagged too."
)
# Control characters but tabs and line ends, the two overrides that make a word read backwards,
# and lone surrogates. Embeddings and isolates stay: right-to-left text needs them.
HARMFUL = re.compile("[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
RARE_LINE_ENDS = re.compile("\r(?!\n)|[\v\f\x85\u2028\u2029]")


def harmless(text: str) -> str:
    """Replace the characters that would steer a screen, one for one, so that offsets still hold."""
    return HARMFUL.sub("\ufffd", text)


def one_line(text: str) -> str:
    """The text made harmless, with one space for each run of spaces and line ends."""
    return " ".join(harmless(text).split())


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 span" or "1,200 spans"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True, slots=True)
class TextRun:
    """A stretch of text in which no extent starts or ends. Extents are given by their index."""

    text: str
    inside: list[int]
    opening: list[int]
    closing: list[int]


def shown_text(text: str) -> str:
    """The text made harmless, at the same length, with each line ending in a line feed."""
    return harmless(RARE_LINE_ENDS.sub("\n", text))


def cut(text: str, extents: Iterable[tuple[int, int]]) -> Iterator[TextRun]:
    """Cut the whole text wherever an extent starts or ends, dropping its carriage returns."""
    starts, ends = defaultdict(list), defaultdict(list)
    for index, (start, end) in enumerate(extents):
        starts[start].append(index)
        ends[end].append(index)
    inside: list[int] = []
    for start, end in pairwise(sorted({0, len(text), *starts, *ends})):
        inside = [index for index in inside + starts[start] if index not in ends[start]]
        yield TextRun(text[start:end].replace("\r", ""), inside, starts[start], ends[end])


def pieces(detection: Detection) -> Iterator[TextRun]:
    """An article's harmless text, cut at its spans."""
    return cut(shown_text(detection.text), ((span.start, span.end) for span in detection.spans))
