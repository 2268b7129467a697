"""One self-contained page. Text is cut into marks here, so the script never counts characters."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import TextIO

from propspan.detector.outputs.display import CAVEAT, counted, one_line, pieces
from propspan.detector.outputs.glossary import look_up
from propspan.detector.results import DetectedSpan, Detection

PAGE = Path(__file__).with_name("page")
# Degrees between neighbours in the legend: the golden angle keeps any number of hues apart.
HUE_STEP = 137.5
FIRST_HUE = 60


def write_html(detections: Iterable[Detection], techniques: Sequence[str], out: TextIO) -> None:
    frame, style, script = (
        (PAGE / f"report.{suffix}").read_text(encoding="utf-8") for suffix in ("html", "css", "js")
    )
    hues = {name: round(FIRST_HUE + i * HUE_STEP) % 360 for i, name in enumerate(techniques)}
    legend = "\n".join(_legend_entry(technique, hue) for technique, hue in hues.items())
    before, after = map(Template, frame.split("$articles"))
    out.write(before.substitute(style=style, caveat=CAVEAT, legend=legend))
    for number, detection in enumerate(detections, start=1):
        out.writelines(_article(number, detection, hues))
    out.write(after.substitute(script=script))


def _legend_entry(technique: str, hue: int) -> str:
    entry = look_up(technique)
    return (
        f'<li style="--hue:{hue}"><label>'
        f'<input type="checkbox" value="{escape(technique)}" checked>'
        f'<span class="name">{escape(entry.name)}</span><span class="count"></span></label>'
        f"<p>{escape(entry.definition)}</p></li>"
    )


def _article(number: int, detection: Detection, hues: dict[str, int]) -> Iterator[str]:
    words = len(detection.text.split())
    yield (
        f'<article id="article-{number}" data-words="{words}">'
        f"<h3>{escape(one_line(detection.id))}</h3>"
        f'<p class="facts">{counted(words, "word")} · '
        f'<span class="total">{counted(len(detection.spans), "span")}</span></p>'
        '<ul class="chips"></ul><div class="text" dir="auto">'
    )
    for piece in pieces(detection):
        text, inside = escape(piece.text), " ".join(map(str, piece.inside))
        yield f'<mark data-spans="{inside}">{text}</mark>' if inside else text
        for index in piece.closing:
            span = detection.spans[index]
            yield _tag(index, span, hues.get(span.technique, FIRST_HUE))
    yield "</div></article>\n"


def _tag(index: int, span: DetectedSpan, hue: int) -> str:
    """Its label is drawn by the style sheet, so that copying and searching meet only the text."""
    entry = look_up(span.technique)
    return (
        f'<span class="tag" style="--hue:{hue}" data-index="{index}" data-start="{span.start}" '
        f'data-end="{span.end}" data-technique="{escape(span.technique)}" '
        f'data-name="{escape(entry.name)}" data-percent="{span.confidence * 100:.0f}" '
        f'title="{escape(entry.definition)}"></span>'
    )
