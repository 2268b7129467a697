"""The job that fills the templates of tables.yaml with a study's scores.

A row appears once for each study that ran it, and once if none did. Its labels name only the
architecture, and the column Encoder says what ran, so that no stand-in passes for a paper's model.
"""

from dataclasses import replace
from pathlib import Path

from propspan.detector.outputs.glossary import look_up
from propspan.reporting.formats import Cell, Estimate, Table, write_table
from propspan.reporting.protocol import full_size_of
from propspan.reporting.provenance import note_on_unfinished, notes_on_runs
from propspan.reporting.studies import Outcome, Studies
from propspan.reporting.templates import RowTemplate, TableTemplate, read_templates

METHOD = (
    "Ours are means ± standard deviations over seeds, at the epoch that the row names, or else at "
    "the listed one that is best on validation data. Validation F1 is the official metric there."
)
CLASS_NOTE = "Each cell is the F1 of one technique, with the published figure in brackets."
SI_METRICS = {"iou_f1": "IoU F1", "char_f1": "Character F1"}
"""SI's own metric can rise while the spans get worse, so these stand beside it."""

Line = tuple[RowTemplate, Outcome | None]
"""A row, and what one study has for it."""


def write_tables(output: Path, results: Path) -> None:
    """Write each table for which the study has a score, as Markdown, CSV and LaTeX."""
    save_tables(output, Studies([results]))


def save_tables(output: Path, studies: Studies) -> None:
    """Write the tables of several studies. Each file has all the notes that it needs alone."""
    for name, template in templates_for(studies).items():
        if outcomes := [outcome for _, outcome in _lines(template, studies) if outcome]:
            notes = [*notes_on_runs(outcomes), *_notes_on_studies(template, studies, outcomes)]
            for stem, table in filled(name, template, studies).items():
                write_table(replace(table, notes=[METHOD, *table.notes, *notes]), output / stem)


def templates_for(studies: Studies) -> dict[str, TableTemplate]:
    """The papers' tables and ours, and an overview of all that ran."""
    return read_templates() | {"overview": _overview(studies)}


def filled(name: str, template: TableTemplate, studies: Studies) -> dict[str, Table]:
    """A template's table under its name, and a second one if it has scores by technique."""
    lines = _lines(template, studies)
    has_si = any(row.key[2] == "si" for row, _ in lines)
    metrics = template.metrics | (SI_METRICS if has_si else {})
    described = [_description(template, line, len(studies.all) > 1) for line in lines]
    if not any(cells["Variant"] for cells in described):
        described = [{k: v for k, v in cells.items() if k != "Variant"} for cells in described]

    pairs = list(zip(described, lines, strict=True))
    rows = [cells | _scores(template, metrics, line) for cells, line in pairs]
    tables = {name: Table(template.title, rows, [template.note])}
    if template.classes:
        rows = [
            cells | _scores_by_class(template, (row, outcome))
            for cells, (row, outcome) in pairs
            if outcome or row.published
        ]
        tables[f"{name}-classes"] = Table(f"{template.title}, by technique", rows, [CLASS_NOTE])
    return tables


def _lines(template: TableTemplate, studies: Studies) -> list[Line]:
    lines: list[Line] = []
    for row in template.parsed_rows:
        lines += [(row, each) for each in studies.outcomes(row.key, row.epoch)] or [(row, None)]
    return lines


def _description(template: TableTemplate, line: Line, names_study: bool) -> dict[str, Cell]:
    """The cells that say what a row is."""
    row, outcome = line
    cells: dict[str, Cell] = dict(row.labels)
    cells["Variant"] = outcome.variant if outcome else None
    if names_study:
        cells["Study"] = outcome.study.name if outcome else None
    if outcome is None:
        experiment, corpus, _ = row.key
        encoder = full_size_of(experiment).encoder if template.published else None
        return cells | {"Encoder": encoder, "Split": corpus, "Seeds": 0, "Epoch": row.epoch}
    return cells | {
        "Encoder": outcome.describe_encoders(),
        "Split": f"{outcome.corpus} {outcome.split}",
        "Seeds": outcome.seeds,
        "Epoch": outcome.epoch,
    }


def _scores(template: TableTemplate, metrics: dict[str, str], line: Line) -> dict[str, Cell]:
    row, outcome = line
    cells: dict[str, Cell] = {}
    for metric, heading in metrics.items():
        if outcome is None:
            cells[heading] = Estimate(None, absence="" if cells else "not run")
        else:
            absence = "not measured" if _applies(metric, outcome.task) else ""
            cells[heading] = Estimate.of(outcome.values(metric), absence=absence)
        if metric in template.published:
            cells[f"Published {template.published[metric]}"] = row.published.get(metric)
    cells["Validation F1"] = Estimate.of(outcome.values("f1", "validation") if outcome else [])
    for metric, heading in template.published.items():
        cells.setdefault(f"Published {heading}", row.published.get(metric))
    return cells


def _applies(metric: str, task: str) -> bool:
    """SI alone has its companions, and alone has no classes to average over."""
    if task == "si":
        return not metric.startswith("macro_")
    return metric not in SI_METRICS


def _scores_by_class(template: TableTemplate, line: Line) -> dict[str, Cell]:
    row, outcome = line
    cells: dict[str, Cell] = {}
    for technique in template.classes:
        values = outcome.values(f"f1/{technique}") if outcome else []
        cells[look_up(technique).name] = Estimate.of(values, row.published.get(f"f1/{technique}"))
    return cells


def _notes_on_studies(
    template: TableTemplate, studies: Studies, outcomes: list[Outcome]
) -> list[str]:
    notes = []
    for study in studies.all:
        if any(outcome.study is study for outcome in outcomes):
            name = f"Study {study.name}" if len(studies.all) > 1 else "This study"
            notes += [f"{name}: {text}" for text in study.departures]
        notes += note_on_unfinished(study, {row.key[:2] for row in template.parsed_rows})
    return notes


def _overview(studies: Studies) -> TableTemplate:
    """A row for all that ran, so that users' own corpora and systems need no template."""
    ran = sorted(studies.keys, key=lambda key: key[1:])
    unfinished = {run[:2] for study in studies.all for run in study.unfinished}
    never = sorted(unfinished - {key[:2] for key in ran})
    return TableTemplate(
        title="Every experiment",
        note="F1 is the task's official metric.",
        labels=["Task", "Experiment"],
        metrics={"f1": "F1", "precision": "P", "recall": "R"},
        rows=[
            [task.upper(), name, name, corpus, []]
            for name, corpus, task in [*ran, *((*run, "") for run in never)]
        ],
    )
