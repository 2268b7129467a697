"""The job that fills the tables of tables.yaml with a study's scores, where it has any."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from pydantic import BaseModel

from propspan.reporting.formats import Cell, Estimate, Table, write_table
from propspan.reporting.results import Results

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


def write_tables(output: Path, results: Path) -> None:
    studies = [Results(results)]
    for name, template in templates_for(studies).items():
        table = filled(template, studies)
        if any(row["Seeds"] for row in table.rows):
            write_table(table, output / name)


def templates_for(studies: Sequence[Results]) -> dict[str, Template]:
    listed = yaml.safe_load(Path(__file__).with_name("tables.yaml").read_bytes())
    templates = {name: Template(**values) for name, values in listed.items()}
    return templates | {"overview": _overview(studies)}


def filled(template: Template, studies: Sequence[Results]) -> Table:
    """A row appears once for each study that ran it, and once if none did."""
    rows, shown = [], set()
    for row in template.rows:
        versions = {study: _row(template, row, study, len(studies) > 1) for study in studies}
        ran = [study for study in studies if versions[study]["Seeds"]]
        rows += [versions[study] for study in ran or studies[:1]]
        shown.update(ran)
    notes = [METHOD, template.note]
    for study in studies:
        name = f"Study {study.name}" if len(studies) > 1 else "This study"
        notes += [f"{name}: {text}" for text in study.departures if study in shown]
        if missing := ", ".join(_unfinished(template, study)):
            notes.append(f"Unfinished, and left out: {missing}.")
    return Table(template.title, rows, notes)


def _unfinished(template: Template, study: Results) -> Iterator[str]:
    shown = {(row[-3].partition("@")[0], row[-2]) for row in template.rows}
    return ("{}/{}/seed-{}".format(*run) for run in study.unfinished if run[:2] in shown)


def _overview(studies: Sequence[Results]) -> Template:
    """A row for all that ran, so that users' own corpora and systems need no template."""
    best = pd.concat(study.best for study in studies)
    ran = best[["task", "experiment", "corpus"]].drop_duplicates().to_numpy().tolist()
    rows: list[list[Any]] = [[task.upper(), name, name, corpus, []] for task, name, corpus in ran]
    unfinished = {run[:2] for study in studies for run in study.unfinished}
    never = unfinished - {(name, corpus) for _, name, corpus in ran}
    return Template(
        title="Every experiment",
        note="F1 is the task's official metric.",
        labels=["Task", "Experiment"],
        metrics={"f1": "F1", "precision": "P", "recall": "R"},
        published=[],
        rows=sorted(rows, key=lambda row: (row[3], row[0]))
        + [["", name, name, corpus, []] for name, corpus in sorted(never)],
    )


def _row(template: Template, row: list[Any], study: Results, named: bool) -> dict[str, Cell]:
    *labels, name, corpus, published = row
    cells: dict[str, Cell] = dict(zip(template.labels, labels, strict=True))
    task = template.task or str(cells["Task"]).lower()
    experiment, _, epoch = name.partition("@")
    ours = study.scores if epoch else study.best
    ours = ours[ours["experiment"] == experiment]
    ours = ours[(ours["corpus"] == corpus) & (ours["task"] == task)]
    if epoch:
        ours = ours[(ours["split"] != "validation") & (ours["epoch"] == int(epoch))]

    def values(metric: str) -> list[float]:
        return list(ours.loc[ours["metric"] == metric, "value"])

    if named:
        cells["Study"] = "" if ours.empty else study.name
    cells["Encoder"] = "" if ours.empty else ", ".join(study.encoders_of(experiment))
    cells["Split"] = corpus if ours.empty else f"{corpus} {ours['split'].iloc[0]}"
    cells["Seeds"] = ours["seed"].nunique()
    cells["Epoch"] = (epoch or None) if ours.empty else int(ours["epoch"].iloc[0])
    cells |= {heading: Estimate.of(values(metric)) for metric, heading in template.metrics.items()}
    figures = iter(published)
    cells |= {f"Published {heading}": next(figures, None) for heading in template.published}
    for technique, heading in template.classes.items():
        # A run has no score for a class that neither it nor the gold names. It earned nothing.
        found = values(f"f1/{technique}")
        found += [0.0] * (ours["seed"].nunique() - len(found))
        cells[heading] = Estimate.of(found, next(figures, None))
    return cells
