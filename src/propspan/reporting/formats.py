"""A table, and its forms in Markdown, CSV and LaTeX.

Cells and headings can hold users' labels, so each form escapes all of its text.
"""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev
from typing import Self

from propspan.detector.outputs.display import one_line
from propspan.detector.outputs.escaping import for_markdown, for_spreadsheet

LATEX_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_{}"}
    # After the \\ that ends a row, a bare [ or * would be read as an argument of it.
    | {char: f"{{{char}}}" for char in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\^{}", "±": r"$\pm$"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
    # This stands for a control character by now, and pdfLaTeX has no glyph for it.
    | {"\ufffd": "?"}
)


@dataclass(frozen=True)
class Estimate:
    """A score's mean and standard deviation over seeds, and the published figure if it has one."""

    mean: float | None
    deviation: float | None = None
    """None for a single seed."""
    published: float | None = None
    absence: str = ""
    """What to say in place of a missing mean."""

    @classmethod
    def of(cls, values: Sequence[float], published: float | None = None, absence: str = "") -> Self:
        """Summarise one value for each seed."""
        deviation = stdev(values) if len(values) > 1 else None
        return cls(fmean(values) if values else None, deviation, published, absence)

    @property
    def parts(self) -> list[str]:
        """The mean, the deviation and the published figure as text, where they exist."""
        parts = [self.absence if self.mean is None else f"{self.mean:.3f}"]
        if self.deviation is not None:
            parts.append(f"± {self.deviation:.3f}")
        if self.published is not None:
            parts.append(f"({text_of(self.published)})")
        return parts

    def __str__(self) -> str:
        return " ".join(self.parts).strip()


Cell = str | int | float | Estimate | None


@dataclass(frozen=True)
class Table:
    """Rows that all have the same headings, with a title above and notes below."""

    title: str
    rows: list[dict[str, Cell]]
    notes: list[str]

    def as_text(self) -> list[list[str]]:
        """The headings, then the rows."""
        return [list(self.rows[0]), *(list(map(text_of, row.values())) for row in self.rows)]

    def holds_text(self, heading: str) -> bool:
        """Whether a column is one of words, which align left, as numbers do not."""
        cells = (row[heading] for row in self.rows)
        return any(isinstance(cell, str) and re.search(r"[^\d.,]", cell) for cell in cells)


def write_table(table: Table, stem: Path) -> None:
    """Write the table in each form, to the stem with that form's suffix."""
    for suffix, write in {".md": markdown, ".csv": comma_separated, ".tex": latex}.items():
        stem.with_suffix(suffix).write_text(write(table), encoding="utf-8")


def markdown(table: Table) -> str:
    """The title as a heading, then the table, then the notes as a list."""
    lines = []
    if table.rows:
        headings, *rows = (list(map(for_markdown, row)) for row in table.as_text())
        lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]
    notes = (f"- {for_markdown(note)}" for note in table.notes)
    return "\n".join([f"# {for_markdown(table.title)}", "", *lines, "", *notes, ""])


def latex(table: Table) -> str:
    """A float as wide as the page, with the title and the notes as its caption."""
    headings, *rows = (" & ".join(map(_for_latex, row)) + r" \\" for row in table.as_text())
    alignment = "".join("l" if table.holds_text(heading) else "r" for heading in table.rows[0])
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        r"\begin{table*}",
        r"\resizebox{\textwidth}{!}{%",
        rf"\begin{{tabular}}{{{alignment}}}",
        *(r"\toprule", headings, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}}",
        rf"\caption{{{_for_latex(' '.join([f'{table.title}.', *table.notes]))}}}",
        r"\end{table*}",
    ]
    return "\n".join([*lines, ""])


def comma_separated(table: Table) -> str:
    """Means and deviations get columns of their own, so that programs read them as numbers."""
    columns: dict[str, Sequence[Cell]] = {}
    for heading in table.rows[0]:
        name, cells = for_spreadsheet(heading), [row[heading] for row in table.rows]
        if estimates := [cell for cell in cells if isinstance(cell, Estimate)]:
            columns[name] = [_rounded(each.mean) for each in estimates]
            columns[f"{name} SD"] = [_rounded(each.deviation) for each in estimates]
            if any(each.published is not None for each in estimates):
                columns[f"{name} published"] = [each.published for each in estimates]
        else:
            columns[name] = [for_spreadsheet(c) if isinstance(c, str) else c for c in cells]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def text_of(cell: Cell) -> str:
    """A cell as readers see it. Published figures keep the digits that they were printed with."""
    if isinstance(cell, float):
        return f"{cell:.2f}" if round(cell, 2) == cell else str(cell)
    if isinstance(cell, int):
        return f"{cell:,}"
    return "" if cell is None else str(cell)


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)


def _for_latex(text: str) -> str:
    # Two hyphens in a row would be set as a dash.
    return re.sub("-(?=-)", "-{}", one_line(text).translate(LATEX_ESCAPES))
