"""The job that fills the tables of tables.yaml with a study's scores."""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from pydantic import BaseModel

from propspan.reporting.formats import WRITERS, Cell, Estimate, Table
from propspan.reporting.results import read_scores, reported

METHOD = (
    "Ours are means ± standard deviations over seeds, at the listed epoch that is best on "
    "validation data."
)


class Template(BaseModel, extra="forbid"):
    title: str
    note: str
    task: str
    labels: list[str]
    metrics: dict[str, str]
    published: list[str]
    rows: list[list[Any]]


def write_tables(output: Path, results: Path, departures: list[str]) -> None:
    scores = reported(read_scores(results))
    templates = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())
    for name, values in templates.items():
        template = Template(**values)
        rows = [_row(template, row, scores) for row in template.rows]
        notes = [METHOD, template.note, *(f"Unlike the papers: {text}" for text in departures)]
        for suffix, write in WRITERS.items():
            text = write(Table(template.title, rows, notes))
            (output / f"{name}.{suffix}").write_text(text, encoding="utf-8")


def _row(template: Template, row: list[Any], scores: pd.DataFrame) -> dict[str, Cell]:
    *labels, experiment, corpus, published = row
    ours = scores[
        (scores["experiment"] == experiment)
        & (scores["corpus"] == corpus)
        & (scores["task"] == template.task)
    ]
    cells: dict[str, Cell] = dict(zip(template.labels, labels, strict=True))
    cells["Split"] = corpus if ours.empty else f"{corpus} {ours['split'].iloc[0]}"
    cells["Seeds"] = ours["seed"].nunique()
    cells["Epoch"] = None if ours.empty else int(ours["epoch"].iloc[0])
    for metric, heading in template.metrics.items():
        cells[heading] = Estimate.of(ours.loc[ours["metric"] == metric, "value"].tolist())
    for heading, figure in zip(template.published, published, strict=True):
        cells[f"Published {heading}"] = figure
    return cells
