"""The job that fills the tables of tables.yaml with a study's scores, where it has any."""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from pydantic import BaseModel

from propspan.reporting.formats import Cell, Estimate, Table, write_table
from propspan.reporting.results import read_scores, reported

METHOD = (
    "Ours are means ± standard deviations over seeds, at the epoch that the row names, or "
    "else at the listed one that is best on validation data."
)


class Template(BaseModel, extra="forbid"):
    title: str
    note: str
    task: str | None = None
    """None if each row has its own, under the label "Task"."""
    labels: list[str]
    metrics: dict[str, str]
    published: list[str]
    classes: dict[str, str] = {}
    rows: list[list[Any]]


def write_tables(output: Path, results: Path, departures: list[str]) -> None:
    scores = read_scores(results)
    best = reported(scores)
    templates = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())
    for name, values in templates.items():
        template = Template(**values)
        rows = [_row(template, row, scores, best) for row in template.rows]
        notes = [METHOD, template.note, *(f"This study: {text}" for text in departures)]
        if any(row["Seeds"] for row in rows):
            write_table(Table(template.title, rows, notes), output / name)


def _row(
    template: Template, row: list[Any], scores: pd.DataFrame, best: pd.DataFrame
) -> dict[str, Cell]:
    *labels, name, corpus, published = row
    cells: dict[str, Cell] = dict(zip(template.labels, labels, strict=True))
    task = template.task or str(cells["Task"]).lower()
    experiment, _, epoch = name.partition("@")
    if epoch:
        best = scores[(scores["split"] != "validation") & (scores["epoch"] == int(epoch))]
    ours = best[
        (best["experiment"] == experiment) & (best["corpus"] == corpus) & (best["task"] == task)
    ]

    def values(metric: str) -> list[float]:
        return list(ours.loc[ours["metric"] == metric, "value"])

    cells["Split"] = corpus if ours.empty else f"{corpus} {ours['split'].iloc[0]}"
    cells["Seeds"] = ours["seed"].nunique()
    cells["Epoch"] = (epoch or None) if ours.empty else int(ours["epoch"].iloc[0])
    cells |= {heading: Estimate.of(values(metric)) for metric, heading in template.metrics.items()}
    figures = iter(published)
    cells |= {f"Published {heading}": next(figures, None) for heading in template.published}
    for technique, heading in template.classes.items():
        cells[heading] = Estimate.of(values(f"f1/{technique}"), next(figures, None))
    return cells
