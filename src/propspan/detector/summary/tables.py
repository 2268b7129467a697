"""A summary as CSV for spreadsheets, and as tables to read in a terminal."""

import csv
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from propspan.detector.outputs.display import CAVEAT, one_line
from propspan.detector.outputs.escaping import for_spreadsheet
from propspan.detector.outputs.glossary import look_up
from propspan.detector.summary.rates import ALL, TOO_SMALL, Rate, RateTable, Summary

LONGEST_NAME = 40
"""A longer name pushes its own row to the right, and not every row."""


def write_csv(summary: Summary, out: TextIO) -> None:
    """Write a row for each group, period and technique."""
    writer = csv.writer(out)
    writer.writerow(map(for_spreadsheet, summary.columns))
    for row in summary.rows():
        writer.writerow(for_spreadsheet(v) if isinstance(v, str) else v for v in row.values())


def write_table(summary: Summary, out: TextIO) -> None:
    """Write the ranked groups, then each one's techniques and periods."""
    print("Spans per 1,000 words, with 95% intervals\n", file=out)
    for line in _aligned(list(_rows(summary))):
        print(line, file=out)
    print(file=out)
    tables = (t for group in summary.groups for t in (group.overall, *group.periods.values()))
    if any(table.too_small for table in tables):
        print(f"* {TOO_SMALL}", file=out)
    print(textwrap.fill(f"{one_line(summary.source)} {CAVEAT}", 100), file=out)


def _rows(summary: Summary) -> Iterator[Sequence[str]]:
    """Rows of cells. A row of one cell is a heading, and an empty row a blank line."""

    def row(name: str, table: RateTable, technique: str = ALL) -> list[str]:
        sizes = [f"{table.articles:,}", f"{table.words:,}"] if technique == ALL else ["", ""]
        rate, unquoted = table.rate(technique), table.rate(technique, unquoted=True)
        mark = " *" if table.too_small and technique == ALL else ""
        without = _figures(unquoted) if summary.knows_quotations else []
        return [name + mark, *sizes, f"{rate.spans:,}", *_figures(rate), *without]

    without = ["Unquoted", "Interval"] if summary.knows_quotations else []
    header = ["Articles", "Words", "Spans", "Rate", "Interval", *without]
    named = [(one_line(" · ".join(summary.name_of(group))), group) for group in summary.groups]
    yield [one_line(" · ".join(summary.by)), *header]
    for name, group in named:
        yield row(name, group.overall)
    for name, group in named:
        found = [each for each in summary.techniques if group.overall.rate(each).spans]
        if found or group.periods:
            yield from ([], [name])
        for technique in found:
            yield row(f"  {one_line(look_up(technique).name)}", group.overall, technique)
        for period, table in group.periods.items():
            yield row(f"  {period or '(no date)'}", table)


def _figures(rate: Rate) -> list[str]:
    if rate.per_1000_words is None:
        return ["-", "-"]
    return [f"{rate.per_1000_words:.2f}", f"{rate.low:.2f} to {rate.high:.2f}"]


def _aligned(rows: Sequence[Sequence[str]]) -> Iterable[str]:
    columns = zip(*(row for row in rows if len(row) > 1), strict=True)
    first, *others = (min(LONGEST_NAME, max(map(_width, column))) for column in columns)
    for row in rows:
        name, *figures = row or [""]
        cells = (cell.rjust(width) for cell, width in zip(figures, others, strict=False))
        yield "  ".join([name + " " * (first - _width(name)), *cells]).rstrip()


def _width(text: str) -> int:
    """The columns that the text takes in a terminal."""
    shown = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown)
