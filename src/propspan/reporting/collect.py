"""The job that derives a study's files of results from its ledger."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from propspan.core.errors import UserError
from propspan.core.settings import settings_agree
from propspan.reporting.ledger import LedgerEntry, RunName, ledger_path
from propspan.reporting.migration import migrate
from propspan.reporting.results import SCORE_COLUMNS, Results

DROPPED_COLUMNS = ["corpus", "split", "article", "copies_split", "copies_article", "similarity"]


def collect(
    output: Path,
    results: Path,
    identities: dict[str, dict[str, Any]],
    wanted: list[str],
    possible: list[str],
    departures: list[str],
) -> None:
    """Write the scores of every recorded run that is current, and name those that are missing.

    `identities` has the settings and the definition that the config gives each run. A run that
    was made with others stays in the ledger until it is run again, but is never shown. A run
    that was missing before stays so while it is `possible`, also if it is not `wanted` this time.
    """
    migrate(results, identities, departures)
    paths = {name: ledger_path(results, RunName.parse(name)) for name in identities}
    recorded = {name: LedgerEntry.load(path) for name, path in paths.items() if path.exists()}
    current = {name: e for name, e in recorded.items() if _is_current(e.run, identities[name])}
    if not current:
        raise UserError("No run of this study has finished with its present settings.")

    rows = (entry.run | row for entry in current.values() for row in entry.scores)
    _write_csv(pd.DataFrame(rows, columns=SCORE_COLUMNS).round({"value": 6}), output / "scores.csv")
    lines = (f"{json.dumps(entry.run)}\n" for entry in current.values())
    (output / "runs.jsonl").write_text("".join(lines))
    expected = {*wanted, *recorded, *_missing_before(results).intersection(possible)}
    missing = sorted(map(RunName.parse, expected - current.keys()))
    _write_csv(pd.DataFrame(missing, columns=list(RunName._fields)), output / "unfinished.csv")
    dropped = (e.run | row for e in current.values() for row in e.dropped)
    dropped_once = pd.DataFrame(dropped, columns=DROPPED_COLUMNS).drop_duplicates()
    _write_csv(dropped_once.sort_values("corpus", kind="stable"), output / "dropped.csv")
    (output / "departures.json").write_text(json.dumps(departures, indent=1) + "\n")

    headlines = _headlines(Results(output).best)
    (output / "metrics.json").write_text(json.dumps(headlines, indent=1) + "\n")
    # Declared in each study's folder, `dvc metrics` finds them all, and no two studies conflict.
    (output / "dvc.yaml").write_text("metrics: [metrics.json]\n")


def _is_current(run: dict[str, Any], identity: dict[str, Any]) -> bool:
    return "definition" in run and settings_agree(run, identity)


def _missing_before(results: Path) -> set[str]:
    if not (results / "unfinished.csv").exists():
        return set()
    return {"{}/{}/seed-{}".format(*run) for run in Results(results).unfinished}


def _write_csv(table: pd.DataFrame, path: Path) -> None:
    table.to_csv(path, index=False, lineterminator="\n")


def _headlines(reported: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Give each experiment's F1 scores as means over the seeds, for `dvc metrics diff`."""
    chosen = reported[reported["metric"].isin(["f1", "macro_f1", "iou_f1", "char_f1"])]
    headlines: dict[str, dict[str, float]] = defaultdict(dict)
    for (experiment, *name), rows in chosen.groupby(["experiment", "corpus", "task", "metric"]):
        headlines[str(experiment)][".".join(map(str, name))] = round(rows["value"].mean(), 4)
    return headlines
