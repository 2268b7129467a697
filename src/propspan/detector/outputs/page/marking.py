"""An article's text as HTML, with its highlights.

The text is cut here, so no script ever counts characters. Each line is a paragraph with a direction
of its own. Each stretch of it lies in one element for every highlight that covers it, so a filter
only has to switch elements off. A label follows each highlight. The elements are not <mark>, which
other programs paint yellow when it is pasted, whether or not it was switched off.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from itertools import count
from unicodedata import bidirectional

from propspan.detector.outputs.display import cut, one_line, shown_text
from propspan.detector.outputs.page.highlights import SENTENCE, Highlight, entry_for
from propspan.detector.results import DetectedSpan

LINE = re.compile(r"[^\r\n]+")

Labeller = Callable[[DetectedSpan, str], str]
"""Makes the label of a span, given the attributes that tie it to its marks."""


def direction_of(text: str) -> str:
    """The direction of most of the letters. A browser would go by the first letter alone."""
    if text.isascii():
        return "ltr"
    classes = Counter(map(bidirectional, text))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"


def marked_text(
    text: str, highlights: Sequence[Highlight], colours: Mapping[str, str], label: Labeller
) -> Iterator[str]:
    """The HTML of a text, piece by piece. Without its labels it reads exactly as the text does."""
    text = shown_text(text)
    spans = [highlight.span for highlight in highlights]
    passages = {
        extent: number
        for number, extent in enumerate(dict.fromkeys(each.passage for each in highlights))
    }
    lines = [line for line in LINE.finditer(text) if not line[0].isspace()]
    # One cut serves all three kinds of extent, which their indices tell apart.
    extents = [*((span.start, span.end) for span in spans), *passages, *map(re.Match.span, lines)]
    first_passage, first_line = len(spans), len(spans) + len(passages)
    marks = [
        _mark(index, span, lane, colours)
        for index, (span, lane) in enumerate(zip(spans, _lanes(spans), strict=True))
    ]

    line_ends = 0  # Since the last paragraph. Two or more make a blank line.
    for run in cut(text, extents):
        line_ends += run.text.count("\n")
        for index in run.opening:
            if index >= first_line:
                spaced = ' class="spaced"' if line_ends > 1 else ""
                line_ends = 0
                yield f'<p dir="{direction_of(lines[index - first_line][0])}"{spaced}>'
        tags = [marks[index] for index in run.inside if index < first_passage]
        around = [str(i - first_passage) for i in run.inside if first_passage <= i < first_line]
        if around:
            tags.insert(0, f'<span data-passages="{" ".join(around)}">')
        yield "".join(tags) + escape(run.text, quote=False) + "</span>" * len(tags)
        for index in reversed(run.closing):
            if index < first_passage:
                span, passage = spans[index], passages[highlights[index].passage]
                ties = f'data-index="{index}" data-passage="{passage}"'
                yield label(span, f'{ties} style="--colour:{colours[span.technique]}"')
        if any(index >= first_line for index in run.closing):
            yield "</p>"


def button_label(span: DetectedSpan, ties: str) -> str:
    """A label that opens the span's card, and holds all that the script knows of the span.

    The style sheet draws its name, so that copying and searching meet only the article's words.
    """
    facts = {
        "extent": f"{span.start}-{span.end}",
        "technique": one_line(span.technique),
        "confidence": span.confidence,
        "technique-confidence": span.technique_confidence,
        "quoted": None if span.quoted is None else int(span.quoted),
    }
    data = " ".join(f'data-{k}="{escape(str(v))}"' for k, v in facts.items() if v is not None)
    return f'<button class="tag" {ties} {data} aria-label="{_name(span)}"></button>'


def plain_label(span: DetectedSpan, ties: str) -> str:
    """A label for where no script runs, with the details in its tooltip."""
    details = [entry_for(span.technique).definition, f"Confidence: {span.confidence:.0%}"]
    if span.technique_confidence is not None:
        details.append(f"Confidence in the technique: {span.technique_confidence:.0%}")
    tooltip = escape("\n".join(details))
    return f'<small class="tag" {ties} title="{tooltip}"> [{_name(span)}]</small>'


def _name(span: DetectedSpan) -> str:
    return escape(one_line(entry_for(span.technique).name)) + (", quoted" if span.quoted else "")


def _mark(index: int, span: DetectedSpan, lane: int, colours: Mapping[str, str]) -> str:
    classes = "found whole" if span.technique == SENTENCE else "found"
    style = f"--colour:{colours[span.technique]};--lane:{lane}"
    return f'<span class="{classes}" data-index="{index}" style="{style}">'


def _lanes(spans: Sequence[DetectedSpan]) -> Iterator[int]:
    """How far down each span's underline runs: in the highest lane that is free where it starts."""
    taken_until: dict[int, int] = {}
    for span in spans:
        lane = next(lane for lane in count() if taken_until.get(lane, 0) <= span.start)
        taken_until[lane] = span.end
        yield lane
