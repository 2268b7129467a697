"""The job that fills the tables of tables.yaml with a study's scores, where it has any."""

from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from pydantic import BaseModel

from propspan.reporting.formats import Cell, Estimate, Table, write_table
from propspan.reporting.results import read_scores, read_unfinished, reported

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
    scores, unfinished = read_scores(results), read_unfinished(results)
    best = reported(scores)
    listed = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())
    templates = {name: Template(**values) for name, values in listed.items()}
    for name, template in (templates | {"overview": _overview(best, unfinished)}).items():
        rows = [_row(template, row, scores, best) for row in template.rows]
        notes = [METHOD, template.note, *(f"This study: {text}" for text in departures)]
        shown = {(row[-3].partition("@")[0], row[-2]) for row in template.rows}
        if missing := ["{}/{}/seed-{}".format(*run) for run in unfinished if run[:2] in shown]:
            notes.append(f"Unfinished, and left out: {', '.join(missing)}.")
        if any(row["Seeds"] for row in rows):
            write_table(Table(template.title, rows, notes), output / name)


def _overview(best: pd.DataFrame, unfinished: list[tuple[str, str, str]]) -> Template:
    """A row for all that ran, so that users' own corpora and systems need no template."""
    ran = best[["task", "experiment", "corpus"]].drop_duplicates().to_numpy().tolist()
    rows: list[list[Any]] = [[task.upper(), name, name, corpus, []] for task, name, corpus in ran]
    never = {run[:2] for run in unfinished} - {(name, corpus) for _, name, corpus in ran}
    return Template(
        title="Every experiment",
        note="F1 is the task's official metric.",
        labels=["Task", "Experiment"],
        metrics={"f1": "F1", "precision": "P", "recall": "R"},
        published=[],
        rows=sorted(rows, key=lambda row: (row[3], row[0]))
        + [["", name, name, corpus, []] for name, corpus in sorted(never)],
    )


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
