"""Results folders of format 1, which kept all runs together in a few files and had no ledger."""

import csv
import gzip
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from propspan.core.hub import with_revision
from propspan.core.settings import settings_agree
from propspan.reporting.ledger import (
    FORMAT_1_TALLIES,
    LedgerEntry,
    RunName,
    json_lines,
    ledger_path,
)


def read_format_1(results: Path) -> dict[RunName, LedgerEntry]:
    """Give an entry for each run. Format 1 has tallies only for the epoch that it reported."""
    entries = {}
    dropped = _rows(results / "dropped.csv")
    for run in json_lines((results / "runs.jsonl").read_bytes()):
        if revision := run["settings"].pop("revision", None):
            run["settings"]["encoder"] = with_revision(run["settings"]["encoder"], revision)
        own = [_without(row, "corpus") for row in dropped if row["corpus"] == run["corpus"]]
        entries[RunName.of(run)] = LedgerEntry(run=run, scores=[], tallies=[], dropped=own)
    for row in _rows(results / "scores.csv"):
        numbers = {"epoch": int(row["epoch"]), "value": float(row["value"])}
        entries[RunName.of(row)].scores.append(_without(row, *RunName._fields) | numbers)
    for line in json_lines(gzip.decompress((results / FORMAT_1_TALLIES).read_bytes())):
        entries[RunName.of(line)].tallies.append(_without(line, *RunName._fields))
    return entries


def migrate(results: Path, identities: Mapping[str, dict[str, Any]], departures: list[str]) -> None:
    """Move a folder of format 1 to the ledger, if it is one.

    Format 1 recorded a run's own settings and the study's departures, but not the settings of the
    jobs before it. So a run counts as current if those two agree with the config.
    """
    if not (results / FORMAT_1_TALLIES).exists():
        return
    same_study = json.loads((results / "departures.json").read_bytes()) == departures
    for name, entry in read_format_1(results).items():
        identity = identities.get(str(name))
        if same_study and identity and settings_agree(entry.run["settings"], identity["settings"]):
            entry.run = identity | entry.run
        if not ledger_path(results, name).exists():
            entry.save(ledger_path(results, name))
    (results / FORMAT_1_TALLIES).unlink()


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _without(row: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in row.items() if key not in keys}
