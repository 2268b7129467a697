"""What every view of a text needs: harmless characters, and the text cut where spans overlap."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from propspan.detector.results import Detection

CAVEAT = (
    "A flag marks wording that resembles a propaganda technique. It is no verdict on a writer, "
    "nor on whether a claim is true: quotations and fair comment are flagged too."
)
# Control characters but tabs and line ends, changes of writing direction, and lone surrogates.
HARMFUL = re.compile("[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Characters that would steer a screen are replaced one for one, so offsets still hold."""
    return HARMFUL.sub("\ufffd", text)


def one_line(text: str) -> str:
    return " ".join(harmless(text).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True, slots=True)
class TextRun:
    """A stretch of text in which no span starts or ends. Spans are given by their index."""

    text: str
    inside: list[int]
    opening: list[int]
    closing: list[int]


def pieces(detection: Detection) -> Iterator[TextRun]:
    """The whole text, harmless, with a line feed for every kind of line end."""
    # The carriage return of a pair goes. It may be in another piece than its line feed.
    text = re.sub("\r(?!\n)", "\n", harmless(detection.text))
    starts, ends = defaultdict(list), defaultdict(list)
    for index, span in enumerate(detection.spans):
        starts[span.start].append(index)
        ends[span.end].append(index)
    inside: list[int] = []
    for start, end in pairwise(sorted({0, len(text), *starts, *ends})):
        inside = [index for index in inside if index not in ends[start]] + starts[start]
        yield TextRun(text[start:end].replace("\r", ""), inside, starts[start], ends[end])
