"""The shared tasks' tab-separated rows, which `propspan score` reads."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import TextIO

from propspan.core.document import Span, lines_of
from propspan.detector.results import DetectedSpan, Detection
from propspan.labels.sentences import LABELS
from propspan.scoring.overlap import merged


def write_si(detections: Iterable[Detection], out: TextIO) -> None:
    for detection in detections:
        for start, end in merged(Span(span.start, span.end) for span in detection.spans):
            print(detection.id, start, end, sep="\t", file=out)


def write_flc(detections: Iterable[Detection], out: TextIO) -> None:
    for detection in detections:
        for span in detection.spans:
            write_technique_row(detection.id, span, out)


def write_technique_row(id: str, span: DetectedSpan, out: TextIO) -> None:
    print(id, span.technique, span.start, span.end, sep="\t", file=out)


def write_slc(detections: Iterable[Detection], out: TextIO) -> None:
    """The task labels lines, blank ones too. A line is flagged if a flagged sentence reaches it."""
    for detection in detections:
        flagged = [Span(s.start, s.end) for s in detection.sentences if s.propaganda]
        for number, line in enumerate(lines_of(detection.text), start=1):
            first = bisect_right(flagged, line.start, key=lambda sentence: sentence.end)
            label = LABELS[any(map(line.overlaps, flagged[first : first + 1]))]
            print(detection.id, number, label, sep="\t", file=out)
