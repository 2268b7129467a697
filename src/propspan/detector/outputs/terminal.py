"""The text with its spans [in brackets](1), each explained below the line in which it ends."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from textwrap import fill
from typing import TextIO

from propspan.detector.outputs.display import CAVEAT, counted, one_line, pieces
from propspan.detector.outputs.glossary import look_up
from propspan.detector.results import DetectedSpan, Detection

BOLD, FAINT, OVERLAP = "1", "2", "1;4;"
# Black on pale backgrounds reads on light and dark terminals alike.
BACKGROUNDS = (153, 217, 187, 252, 151, 183, 216, 117, 229, 218, 158, 222, 147, 193)
LONGEST_QUOTE = 60


def write_terminal(detections: Iterable[Detection], techniques: Sequence[str], out: TextIO) -> None:
    coloured = out.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    view = _View(techniques, coloured)
    flagged = False
    for detection in detections:
        out.writelines(view.article(detection))
        flagged |= bool(detection.spans)
    if flagged:
        print(view.styled(fill(CAVEAT, 80), FAINT), file=out)


class _View:
    def __init__(self, techniques: Sequence[str], coloured: bool) -> None:
        self.backgrounds = dict(zip(techniques, cycle(BACKGROUNDS)))
        self.coloured = coloured

    def article(self, detection: Detection) -> Iterator[str]:
        spans = detection.spans
        title = f"== {one_line(detection.id)}: {counted(len(spans), 'span')} =="
        yield self.styled(title, BOLD) + "\n"
        notes: list[str] = []
        at_line_start = True
        for piece in pieces(detection):
            style = OVERLAP * (len(piece.inside) > 1)
            style += self._colour(spans[piece.inside[-1]]) if piece.inside else ""
            yield self.styled("[" * len(piece.opening), FAINT)
            *whole_lines, rest = piece.text.split("\n")
            for line in whole_lines:
                yield self.styled(line, style) + "\n" + "".join(notes)
                notes = []
            yield self.styled(rest, style)
            yield self.styled("".join(f"]({i + 1})" for i in reversed(piece.closing)), FAINT)
            notes += (self._note(i + 1, spans[i]) for i in piece.closing)
            at_line_start = not rest and not piece.closing
        yield "\n" * (not at_line_start) + "".join(notes) + "\n"

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.coloured and style and text else text

    def _colour(self, span: DetectedSpan) -> str:
        return f"38;5;16;48;5;{self.backgrounds.get(span.technique, BACKGROUNDS[0])}"

    def _note(self, number: int, span: DetectedSpan) -> str:
        name = self.styled(one_line(look_up(span.technique).name), self._colour(span))
        quote = one_line(span.text)
        if len(quote) > LONGEST_QUOTE:
            quote = f"{quote[: LONGEST_QUOTE // 2]} ... {quote[-LONGEST_QUOTE // 3 :]}"
        return f"    ({number}) {name}, {span.confidence:.0%}: {quote}\n"
