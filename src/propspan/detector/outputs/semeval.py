"""The shared tasks' tab-separated rows, which `propspan score` reads."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TextIO

from propspan.core.document import Span, lines_of
from propspan.core.ranges import merged
from propspan.detector.inputs.label_ids import label_id
from propspan.detector.results import DetectedSpan, Detection
from propspan.labels.sentences import LABELS


def under_label_ids(
    detections: Iterable[Detection], complain: Callable[[str], None]
) -> Iterator[Detection]:
    """Give each article its id in the tasks' files.

    Rows of two articles with one id could not be told apart, so the second is left out.
    """
    taken = set()
    for detection in detections:
        id = label_id(detection.id)
        if id in taken:
            complain(f"{detection.id}: an earlier article has the id {id} too; rename one")
        else:
            taken.add(id)
            yield replace(detection, id=id)


def write_si(detections: Iterable[Detection], out: TextIO) -> None:
    """Write `id start end` for each span, with overlapping ones merged."""
    for detection in detections:
        for start, end in merged(Span(span.start, span.end) for span in detection.spans):
            print(detection.id, start, end, sep="\t", file=out)


def write_flc(detections: Iterable[Detection], out: TextIO) -> None:
    """Write each span with its technique."""
    for detection in detections:
        for span in detection.spans:
            write_technique_row(detection.id, span, out)


def write_technique_row(id: str, span: DetectedSpan, out: TextIO) -> None:
    """Write `id technique start end`."""
    print(id, span.technique, span.start, span.end, sep="\t", file=out)


def write_slc(detections: Iterable[Detection], out: TextIO) -> None:
    """Write `id line label` for every line, flagging those that a flagged sentence reaches."""
    for detection in detections:
        flagged = [Span(s.start, s.end) for s in detection.sentences if s.propaganda]
        for number, line in enumerate(lines_of(detection.text), start=1):
            first = bisect_right(flagged, line.start, key=lambda sentence: sentence.end)
            label = LABELS[any(map(line.overlaps, flagged[first : first + 1]))]
            print(detection.id, number, label, sep="\t", file=out)
