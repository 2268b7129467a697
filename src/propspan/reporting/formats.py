"""A table as Markdown, CSV and LaTeX."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev
from typing import Self

from propspan.detector.outputs.escaping import for_markdown, for_spreadsheet


@dataclass(frozen=True)
class Estimate:
    """A score over seeds. One seed has no deviation, and none has no mean."""

    mean: float | None
    deviation: float | None
    published: float | None = None

    @classmethod
    def of(cls, values: Sequence[float], published: float | None = None) -> Self:
        deviation = stdev(values) if len(values) > 1 else None
        return cls(fmean(values) if values else None, deviation, published)

    def __str__(self) -> str:
        parts = [f"{value:.3f}" for value in (self.mean, self.deviation) if value is not None]
        ours = " ± ".join(parts) or "not run"
        return ours if self.published is None else f"{ours} ({_text(self.published)})"


Cell = str | int | float | Estimate | None


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[dict[str, Cell]]
    notes: list[str]

    def as_text(self) -> list[list[str]]:
        """The headings, then the rows."""
        return [list(self.rows[0]), *([_text(cell) for cell in row.values()] for row in self.rows)]


def markdown(table: Table) -> str:
    lines = []
    if table.rows:
        headings, *rows = (list(map(for_markdown, row)) for row in table.as_text())
        lines = [f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows)]
    notes = (f"- {for_markdown(note)}" for note in table.notes)
    return "\n".join([f"# {table.title}", "", *lines, "", *notes, ""])


def latex(table: Table) -> str:
    headings, *rows = (" & ".join(map(_escaped, row)) + r" \\" for row in table.as_text())
    alignment = "".join("l" if isinstance(cell, str) else "r" for cell in table.rows[0].values())
    lines = [
        r"% Needs \usepackage{booktabs,graphicx}.",
        r"\begin{table*}",
        r"\resizebox{\textwidth}{!}{%",
        rf"\begin{{tabular}}{{{alignment}}}",
        *(r"\toprule", headings, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}}",
        rf"\caption{{{_escaped(' '.join([f'{table.title}.', *table.notes]))}}}",
        r"\end{table*}",
    ]
    return "\n".join([*lines, ""])


def comma_separated(table: Table) -> str:
    """Means and deviations in columns of their own, so that programs read them as numbers."""
    rows = []
    for row in table.rows:
        flat: dict[str, Cell] = {}
        for heading, cell in zip(map(for_spreadsheet, row), row.values(), strict=True):
            if not isinstance(cell, Estimate):
                flat[heading] = for_spreadsheet(cell) if isinstance(cell, str) else cell
                continue
            for name, value in ((heading, cell.mean), (f"{heading} SD", cell.deviation)):
                flat[name] = None if value is None else round(value, 4)
            if cell.published is not None:
                flat[f"{heading} published"] = cell.published
        rows.append(flat)
    text = io.StringIO()
    writer = csv.DictWriter(text, [*max(rows, key=len)], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_table(table: Table, stem: Path) -> None:
    for suffix, write in {".md": markdown, ".csv": comma_separated, ".tex": latex}.items():
        stem.with_suffix(suffix).write_text(write(table), encoding="utf-8")


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        # Published figures keep the digits that they were printed with.
        return f"{cell:.2f}" if round(cell, 2) == cell else str(cell)
    return f"{cell:,}" if isinstance(cell, int) else "" if cell is None else str(cell)


def _escaped(text: str) -> str:
    words = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\^{}", "±": r"$\pm$"}
    words |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    return re.sub(r"[\\~^±<>|&%$#_{}]", lambda match: words.get(match[0], f"\\{match[0]}"), text)
