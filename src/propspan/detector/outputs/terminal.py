"""The text with its spans [in brackets](1), each explained below the line in which it ends."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from textwrap import fill
from typing import TextIO

from propspan.detector.outputs.display import CAVEAT, counted, one_line, pieces
from propspan.detector.outputs.filters import holding_spans
from propspan.detector.outputs.glossary import look_up
from propspan.detector.outputs.spool import as_text
from propspan.detector.results import DetectedSpan, Detection, Provenance

BOLD, FAINT, OVERLAP = "1", "2", "1;4;"
# Black on pale backgrounds reads on light and dark terminals alike.
BACKGROUNDS = (153, 217, 187, 252, 151, 183, 216, 117, 229, 218, 158, 222, 147, 193)
LONGEST_QUOTE = 60
KEY = (
    '"Span" is the chance that annotators would mark much the same words, and "technique" the '
    "chance that they would then give them this name."
)


def write_terminal(detections: Iterable[Detection], techniques: Sequence[str], out: TextIO) -> None:
    """Write each article, and at the end how to read the figures and which model made them."""
    coloured = out.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    view = _TerminalView(techniques, coloured)
    flagged = False
    models: dict[Provenance, None] = {}
    for detection in detections:
        out.writelines(view.article(detection))
        flagged |= bool(detection.spans) or any(each.propaganda for each in detection.sentences)
        if detection.model:
            models[detection.model] = None
    if flagged:
        print(view.styled(fill(f"{KEY} {CAVEAT}", 80), FAINT), file=out)
    for model in models:
        made_by = f"Model {model.name} ({model.digest[:12]}) at threshold {model.threshold:g}"
        print(view.styled(one_line(f"{made_by}, propspan {model.version}"), FAINT), file=out)


def qualities(span: DetectedSpan) -> str:
    """What is known of a span, such as "technique 62%, span 90%, quoted"."""
    parts = [f"span {span.confidence:.0%}"]
    if span.technique_confidence is not None:
        parts.insert(0, f"technique {span.technique_confidence:.0%}")
    if span.quoted:
        parts.append("quoted")
    return ", ".join(parts)


class _TerminalView:
    """Turns detections into lines. A technique keeps its colour from one article to the next."""

    def __init__(self, techniques: Sequence[str], coloured: bool) -> None:
        colours = cycle(BACKGROUNDS)
        self.backgrounds = defaultdict(colours.__next__, zip(techniques, colours, strict=False))
        self.coloured = coloured

    def article(self, detection: Detection) -> Iterator[str]:
        yield self.styled(f"== {one_line(detection.id)}: {_counts(detection)} ==", BOLD) + "\n"
        for name, value in detection.fields.items():
            if value not in (None, ""):
                yield self.styled(f"{_shortened(name)}: {_shortened(as_text(value))}", FAINT) + "\n"
        yield from self._text(detection)
        # The first release flagged some sentences without a span, and its results can be shown.
        for sentence, holds_span in holding_spans(detection.sentences, detection.spans):
            if sentence.propaganda and not holds_span:
                yield f"    Flagged sentence without a span: {_shortened(sentence.text)}\n"
        yield "\n"

    def styled(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.coloured and style and text else text

    def _text(self, detection: Detection) -> Iterator[str]:
        spans = detection.spans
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
        yield "\n" * (not at_line_start) + "".join(notes)

    def _colour(self, span: DetectedSpan) -> str:
        return f"38;5;16;48;5;{self.backgrounds[span.technique]}"

    def _note(self, number: int, span: DetectedSpan) -> str:
        # The quote comes last, where right-to-left text cannot reorder the figures.
        name = self.styled(one_line(look_up(span.technique).name), self._colour(span))
        return f"    ({number}) {name} ({qualities(span)}): {_shortened(span.text)}\n"


def _counts(detection: Detection) -> str:
    spans = counted(len(detection.spans), "span")
    if quoted := sum(bool(span.quoted) for span in detection.spans):
        spans += f" ({quoted:,} quoted)"
    if detection.words is not None:
        spans += f" in {counted(detection.words, 'word')}"
    flagged = sum(sentence.propaganda for sentence in detection.sentences)
    return f"{spans}, {flagged:,} of {counted(len(detection.sentences), 'sentence')} flagged"


def _shortened(text: str) -> str:
    text = one_line(text)
    if len(text) <= LONGEST_QUOTE:
        return text
    return f"{text[: LONGEST_QUOTE // 2]} ... {text[-LONGEST_QUOTE // 3 :]}"
