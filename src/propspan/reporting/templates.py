"""The templates of tables.yaml: which rows each table has, and the figures published for them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from propspan.reporting.results import Key


@dataclass(frozen=True)
class RowTemplate:
    """One row of a table, before any study fills it."""

    labels: dict[str, str]
    key: Key
    epoch: int | None
    """None for the epoch that is best on validation data."""
    published: dict[str, float]
    """By metric, such as `macro_f1` or `f1/Doubt`."""


class TableTemplate(BaseModel, extra="forbid"):
    """An entry of tables.yaml, which explains the keys."""

    title: str
    note: str
    task: str | None = None
    labels: list[str]
    metrics: dict[str, str]
    published: dict[str, str] = {}
    classes: list[str] = []
    rows: list[list[Any]]

    @property
    def parsed_rows(self) -> list[RowTemplate]:
        """The rows, with a name for each of their parts."""
        metrics = [*self.published, *(f"f1/{name}" for name in self.classes)]
        parsed = []
        for *labels, name, corpus, figures in self.rows:
            named = dict(zip(self.labels, labels, strict=True))
            experiment, _, epoch = name.partition("@")
            key = (experiment, corpus, self.task or named["Task"].lower())
            pairs = zip(metrics, figures, strict=False)
            published = {metric: float(figure) for metric, figure in pairs if figure is not None}
            parsed.append(RowTemplate(named, key, int(epoch) if epoch else None, published))
        return parsed

    def row(self, name: str, corpus: str, task: str) -> RowTemplate | None:
        """The row of "experiment" or of "experiment@epoch", if the table has it."""
        for written, row in zip(self.rows, self.parsed_rows, strict=True):
            if (written[-3], *row.key[1:]) == (name, corpus, task):
                return row
        return None


@cache
def read_templates() -> dict[str, TableTemplate]:
    """Each template of tables.yaml, under the name of its files."""
    listed = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())
    return {name: TableTemplate(**values) for name, values in listed.items()}
