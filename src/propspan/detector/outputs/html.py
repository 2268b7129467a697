"""The highlighted view: a self-contained report, or one article as a fragment for notebooks.

Articles are written whole, as they arrive, so a report can be read without scripts. Its script lays
out one article or one page of the list at a time, which keeps thousands of articles quick.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TextIO

from propspan.detector.outputs.display import one_line
from propspan.detector.outputs.page.heading import ArticleHeading
from propspan.detector.outputs.page.highlights import SENTENCE, entry_for, highlights_of
from propspan.detector.outputs.page.marking import Labeller, button_label, marked_text, plain_label
from propspan.detector.outputs.page.theme import technique_colours
from propspan.detector.results import Detection

SENTENCE_COLOUR = "#8a8172"


def write_html(detections: Iterable[Detection], techniques: Sequence[str], out: TextIO) -> None:
    """Write the report. Its legend explains `techniques`, and any other that a span has."""
    from propspan.detector.outputs.page.templates import template, view_script

    marker = _ArticleMarker(techniques, button_label)
    articles, page = map(marker.mark, detections), template("report.html")
    # Not `writelines`, which on an encoding stream gathers the whole page first.
    for part in page.generate(articles=articles, legend=marker.legend, script=view_script()):
        out.write(part)


def html_fragment(detection: Detection) -> str:
    """One article with its highlights, as HTML that needs no script and styles only itself."""
    from propspan.detector.outputs.page.templates import template

    return template("fragment.html").render(article=_ArticleMarker((), plain_label).mark(detection))


@dataclass(frozen=True, slots=True)
class _MarkedArticle:
    detection: Detection
    heading: ArticleHeading
    words: int
    html: str


class _ArticleMarker:
    """Marks up articles one by one, and keeps the techniques that it has met for the legend."""

    def __init__(self, techniques: Sequence[str], label: Labeller) -> None:
        self.colours = technique_colours(techniques)
        self.label = label

    def mark(self, detection: Detection) -> _MarkedArticle:
        highlights = highlights_of(detection)
        for technique in (highlight.span.technique for highlight in highlights):
            if technique not in self.colours:
                self.colours[technique] = self._new_colour(technique)
        words = len(detection.text.split()) if detection.words is None else detection.words
        html = "".join(marked_text(detection.text, highlights, self.colours, self.label))
        return _MarkedArticle(detection, ArticleHeading.of(detection), words, html)

    def legend(self) -> list[dict[str, str | bool]]:
        return [
            {
                "label": one_line(technique),
                "name": one_line(entry_for(technique).name),
                "definition": entry_for(technique).definition,
                "colour": colour,
                "wholeSentence": technique == SENTENCE,
            }
            for technique, colour in self.colours.items()
        ]

    def _new_colour(self, technique: str) -> str:
        if technique == SENTENCE:
            return SENTENCE_COLOUR
        return technique_colours([*self.colours, technique])[technique]
