"""A summary as one page that needs no network.

The page holds its figures as JSON, and its scripts draw the charts, so that they follow the
reader's choices and the width of the screen. Users' text reaches the document only as text nodes.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from propspan.detector.outputs.display import counted, harmless, one_line
from propspan.detector.outputs.glossary import look_up
from propspan.detector.outputs.page.marking import direction_of
from propspan.detector.outputs.page.templates import template
from propspan.detector.outputs.page.theme import technique_colours
from propspan.detector.summary.examples import Excerpt
from propspan.detector.summary.grouping import UNDATED
from propspan.detector.summary.periods import periods_between
from propspan.detector.summary.rates import ALL, TOO_SMALL, ArticleGroup, RateTable, Summary

MOST_GROUPS = 500
MOST_POINTS = 2000
"""Of all trends together. Past either limit, the page has the largest groups and says so."""
FOLDER = Path(__file__).with_name("page")
SCRIPTS = ("elements.js", "figures.js", "charts.js", "matrix.js", "passages.js", "summary.js")
"""They share one scope, and the last one starts the page."""
COLOUR_OF_ALL = "#2b5c8a"


def write_page(summary: Summary, out: TextIO) -> None:
    """Write the page. It has passages only if the summary was made with `passages=True`."""
    largest = sorted(summary.groups, key=lambda group: -group.overall.articles)[:MOST_GROUPS]
    trending = set(_with_trends(largest))
    notes = list(summary.notes)
    if len(largest) < len(summary.groups):
        notes.append(f"This page has the {MOST_GROUPS} largest groups. A CSV has them all.")
    if len(trending) < len(largest):
        notes.append(f"This page has trends for {counted(len(trending), 'group')}. A CSV has all.")
    style, *scripts = ((FOLDER / name).read_text("utf-8") for name in ("summary.css", *SCRIPTS))
    page = template("summary.html", FOLDER).generate(
        style=style,
        script="\n".join(scripts),
        summary=summary,
        notes=notes,
        data=_data(summary, largest, trending),
    )
    out.writelines(page)


def _with_trends(largest: list[ArticleGroup]) -> Iterator[tuple[str, ...]]:
    points = 0
    for group in largest:
        if points < MOST_POINTS:
            yield group.values
        points += len(group.periods)


def _data(
    summary: Summary, groups: list[ArticleGroup], trending: set[tuple[str, ...]]
) -> dict[str, Any]:
    """What the scripts draw. Groups are largest first, and rates in the order of the techniques."""
    dated = {name for group in groups for name in group.periods} - {UNDATED}
    periods = []
    if summary.period and dated:
        periods = periods_between(min(dated), max(dated), summary.period)
    colours = technique_colours(summary.techniques)
    return {
        "by": one_line(" and ".join(summary.by)),
        "groupCount": len(summary.groups),
        "period": summary.period,
        "periods": periods,
        "source": one_line(summary.source),
        "languages": [one_line(language) for language in summary.languages],
        "knowsQuotations": summary.knows_quotations,
        "tooSmall": TOO_SMALL,
        "techniques": [
            {"key": ALL, "name": "All techniques", "definition": "", "colour": COLOUR_OF_ALL},
            *(_technique(name, colours[name]) for name in summary.techniques),
        ],
        "groups": [
            {
                "key": json.dumps(group.values)[1:-1],
                "name": [one_line(part) for part in summary.name_of(group)],
                "overall": _table(group.overall, summary),
                "trend": [
                    {"period": period, **_table(table, summary)}
                    for period, table in group.periods.items()
                    if period != UNDATED and group.values in trending
                ],
            }
            for group in groups
        ],
    }


def _technique(name: str, colour: str) -> dict[str, str]:
    entry = look_up(name)
    return {
        "key": one_line(name),
        "name": one_line(entry.name),
        "definition": entry.definition,
        "colour": colour,
    }


def _table(table: RateTable, summary: Summary) -> dict[str, Any]:
    techniques = (ALL, *summary.techniques)
    return {
        "articles": table.articles,
        "words": table.words,
        "small": table.too_small,
        "rates": [table.rate(name) for name in techniques],
        "unquoted": [table.rate(name, unquoted=True) for name in techniques],
        "passages": [_passage(each, techniques.index(each.technique)) for each in table.excerpts],
    }


def _passage(excerpt: Excerpt, technique: int) -> dict[str, Any]:
    parts = [harmless(part) for part in (excerpt.before, excerpt.text, excerpt.after)]
    return {
        "text": parts,
        "direction": direction_of("".join(parts)),
        "technique": technique,
        "quoted": excerpt.quoted,
        "confidence": excerpt.confidence,
        "techniqueConfidence": excerpt.technique_confidence,
        "id": one_line(excerpt.id),
        "title": one_line(excerpt.title),
        "period": excerpt.period,
    }
