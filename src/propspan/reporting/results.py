"""A study's results folder, and the one place that chooses epochs and variants on validation."""

import gzip
import json
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from propspan.core.errors import UserError
from propspan.core.hub import split_revision
from propspan.reporting.ledger import (
    FORMAT_1_TALLIES,
    LedgerEntry,
    RunName,
    json_lines,
    ledger_path,
)
from propspan.reporting.tallies import from_json
from propspan.scoring.scores import Scores

SCORE_COLUMNS = ["experiment", "corpus", "task", "split", "seed", "epoch", "metric", "value"]
KEY_COLUMNS = ["experiment", "corpus", "task"]
Key = tuple[str, str, str]
"""An experiment, a corpus and a task."""


class Results:
    """The current runs of a study, as tables, the report and MLflow read them.

    A sweep's variants are experiments of their own. The one that is best on validation data also
    stands under the sweep's name, for each corpus and task.
    """

    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.resolve().name

    @cached_property
    def scores(self) -> pd.DataFrame:
        """Every score of every run, by split and epoch."""
        of_runs = self._scores_of_runs
        chosen = (
            _rows_of(of_runs, (variant, corpus, task)).assign(experiment=sweep)
            for (sweep, corpus, task), variant in self.chosen_variants.items()
        )
        return pd.concat([of_runs, *chosen], ignore_index=True)

    @cached_property
    def best(self) -> pd.DataFrame:
        """The scores that the tables report."""
        return reported(self.scores)

    @cached_property
    def chosen_variants(self) -> dict[Key, str]:
        """For each sweep, corpus and task, the variant with the best mean F1 on validation data."""
        sweeps = {run["experiment"]: run["sweep"] for run in self.runs if run.get("sweep")}
        chosen: dict[Key, str] = {}
        ranked = _best_epochs(self._scores_of_runs).sort_values(
            "mean", ascending=False, kind="stable"
        )
        for experiment, corpus, task in ranked[KEY_COLUMNS].itertuples(index=False):
            if experiment in sweeps:
                chosen.setdefault((sweeps[experiment], corpus, task), experiment)
        return chosen

    @cached_property
    def runs(self) -> list[dict[str, Any]]:
        """Each run's settings, loss curve and origin."""
        return json_lines(self._existing("runs.jsonl").read_bytes())

    @cached_property
    def unfinished(self) -> list[tuple[str, str, str]]:
        """The experiment, corpus and seed of each run that the study wants and does not have."""
        table = pd.read_csv(self._existing("unfinished.csv"), dtype=str, keep_default_na=False)
        return list(table.itertuples(index=False, name=None))

    @cached_property
    def departures(self) -> list[str]:
        return list(json.loads(self._existing("departures.json").read_bytes()))

    @cached_property
    def analyses(self) -> list[str]:
        """Its current folders of figures. Those of experiments that it dropped may linger."""
        return list(json.loads(self._existing("analyses.json").read_bytes()))

    @cached_property
    def tallies(self) -> dict[Key, list[list[Scores]]]:
        """For each seed, the scores on each article at the reported epoch."""
        found: dict[Key, list[list[Scores]]] = {}
        for line in self._tally_lines():
            key = line["experiment"], line["corpus"], line["task"]
            if line.get("epoch", self.reported_epoch(key)) == self.reported_epoch(key):
                found.setdefault(key, []).append(list(map(from_json, line["articles"].values())))
        for (sweep, corpus, task), variant in self.chosen_variants.items():
            if (variant, corpus, task) in found:
                found[sweep, corpus, task] = found[variant, corpus, task]
        return found

    def reported_epoch(self, key: Key) -> int | None:
        """Give the epoch that is reported for an experiment, corpus and task, if it ran."""
        return self._reported_epochs.get(key)

    def encoders_of(self, experiment: str) -> list[str]:
        """Give the short names of an experiment's encoders. An average has its members'."""
        variants = (name for key, name in self.chosen_variants.items() if key[0] == experiment)
        name = next(variants, experiment)
        settings = {run["experiment"]: run["settings"] for run in self.runs}.get(name, {})
        own = filter(None, map(settings.get, ("encoder", "frozen_encoder")))
        others = (name for each in settings.get("members", []) for name in self.encoders_of(each))
        return sorted({*(Path(split_revision(name)[0]).name for name in own), *others})

    @cached_property
    def _scores_of_runs(self) -> pd.DataFrame:
        names = dict.fromkeys(["experiment", "corpus", "task", "split", "metric"], "str")
        return pd.read_csv(self._existing("scores.csv"), dtype=names, keep_default_na=False)

    @cached_property
    def _reported_epochs(self) -> dict[Key, int]:
        rows = _best_epochs(self.scores)[[*KEY_COLUMNS, "epoch"]].itertuples(index=False)
        return {(experiment, corpus, task): int(epoch) for experiment, corpus, task, epoch in rows}

    def _tally_lines(self) -> Iterator[dict[str, Any]]:
        if (self.folder / FORMAT_1_TALLIES).exists():
            yield from json_lines(gzip.decompress((self.folder / FORMAT_1_TALLIES).read_bytes()))
            return
        for name in map(RunName.of, self.runs):
            entry = LedgerEntry.load(ledger_path(self.folder, name))
            yield from (name._asdict() | line for line in entry.tallies)

    def _existing(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise UserError(f"{self.folder} is not a study's results folder: it has no {name}")
        return self.folder / name


def reported(scores: pd.DataFrame) -> pd.DataFrame:
    """Give the evaluation scores at the epoch whose validation F1 is best over the seeds."""
    epochs = _best_epochs(scores)[[*KEY_COLUMNS, "epoch"]]
    return scores[scores["split"] != "validation"].merge(epochs)


def _best_epochs(scores: pd.DataFrame) -> pd.DataFrame:
    """Give each row's best epoch on validation data. One that chooses nothing has only one."""
    f1 = scores[scores["metric"] == "f1"]
    is_validation = f1["split"] == "validation"
    chooses = is_validation.groupby([f1[column] for column in KEY_COLUMNS]).transform("any")
    competing = pd.concat([f1[is_validation], f1[~chooses].assign(value=0.0)])
    epochs = competing.groupby([*KEY_COLUMNS, "epoch"])["value"].agg(["size", "mean"])
    # Seeds that stop early have no later epochs, so only those that all reached compete.
    ranked = epochs.reset_index().sort_values(
        ["size", "mean", "epoch"], ascending=[False, False, True]
    )
    return ranked.drop_duplicates(KEY_COLUMNS)


def _rows_of(scores: pd.DataFrame, key: Key) -> pd.DataFrame:
    return scores[(scores[KEY_COLUMNS] == list(key)).all(axis=1)]
