"""What a page highlights in an article: its spans, and any flagged sentence that holds none."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from propspan.detector.outputs.glossary import Entry, look_up
from propspan.detector.results import DetectedSpan, Detection

SENTENCE = "(sentence)"
"""Stands for the technique of a flagged sentence without a span, as earlier models gave them."""
SENTENCE_ENTRY = Entry(
    "Flagged sentence", "Flagged as a whole, although no phrase in it was marked with a technique."
)


@dataclass(frozen=True, slots=True)
class Highlight:
    """A span, with the extent of the sentences around it, which is what readers quote."""

    span: DetectedSpan
    passage: tuple[int, int]


def entry_for(technique: str) -> Entry:
    """The name and definition under which a page shows a highlight."""
    return SENTENCE_ENTRY if technique == SENTENCE else look_up(technique)


def highlights_of(detection: Detection) -> list[Highlight]:
    """The highlights in the order of the text, the longest first where several start together."""
    sentences = detection.sentences
    starts = [sentence.start for sentence in sentences]
    ends = [sentence.end for sentence in sentences]
    highlights = []
    with_spans: set[int] = set()
    for span in detection.spans:
        first, stop = bisect_right(ends, span.start), bisect_left(starts, span.end)
        with_spans.update(range(first, stop))
        passage = min([span.start, *starts[first:stop]]), max([span.end, *ends[first:stop]])
        highlights.append(Highlight(span, passage))
    for index, sentence in enumerate(sentences):
        if sentence.propaganda and index not in with_spans:
            extent = sentence.start, sentence.end
            whole = DetectedSpan(*extent, sentence.text, SENTENCE, sentence.confidence)
            highlights.append(Highlight(whole, extent))
    return sorted(highlights, key=lambda highlight: (highlight.span.start, -highlight.span.end))
