"""A study's results folder, and the choice of the epoch that it reports."""

import gzip
import json
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from propspan.core.errors import UserError
from propspan.detector.outputs.display import counted
from propspan.reporting.tallies import from_json
from propspan.scoring.scores import Scores

SCORE_COLUMNS = ["experiment", "corpus", "task", "split", "seed", "epoch", "metric", "value"]
Key = tuple[str, str, str]
"""An experiment, a corpus and a task."""


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder, self.name = folder, folder.resolve().name

    @cached_property
    def scores(self) -> pd.DataFrame:
        names = dict.fromkeys(["experiment", "corpus", "task", "split", "metric"], "str")
        return pd.read_csv(self._existing("scores.csv"), dtype=names, keep_default_na=False)

    @cached_property
    def best(self) -> pd.DataFrame:
        return reported(self.scores)

    @cached_property
    def runs(self) -> list[dict[str, Any]]:
        return _json_lines(self._existing("runs.jsonl").read_bytes())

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
        """At the reported epoch: for each seed, the scores on each article."""
        found: dict[Key, list[list[Scores]]] = {}
        for line in _json_lines(gzip.decompress(self._existing("tallies.jsonl.gz").read_bytes())):
            seeds = found.setdefault((line["experiment"], line["corpus"], line["task"]), [])
            seeds.append(list(map(from_json, line["articles"].values())))
        return found

    def describe(self, key: Key) -> str:
        """Such as "detector (roberta-large, 1 seed, epoch 3)"."""
        rows = self.best.set_index(["experiment", "corpus", "task"]).sort_index().loc[[key]]
        facts = [counted(rows["seed"].nunique(), "seed"), f"epoch {rows['epoch'].iloc[0]}"]
        return f"{key[0]} ({', '.join([*self.encoders_of(key[0]), *facts])})"

    def split_of(self, corpus: str) -> str:
        return f"{corpus} {self.best.loc[self.best['corpus'] == corpus, 'split'].iloc[0]}"

    def encoders_of(self, experiment: str) -> list[str]:
        """An average has those of its members."""
        settings = {run["experiment"]: run["settings"] for run in self.runs}.get(experiment, {})
        own = filter(None, map(settings.get, ("encoder", "frozen_encoder")))
        others = (name for each in settings.get("members", []) for name in self.encoders_of(each))
        return sorted({*(Path(name).name for name in own), *others})

    def _existing(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise UserError(f"{self.folder} is not a study's results folder: it has no {name}")
        return self.folder / name


def _json_lines(content: bytes) -> list[dict[str, Any]]:
    return [json.loads(line) for line in content.splitlines()]


def reported(scores: pd.DataFrame) -> pd.DataFrame:
    """The evaluation scores at the epoch whose validation F1 is best on average over the seeds."""
    keys = ["experiment", "corpus", "task"]
    is_validation = scores["split"] == "validation"
    validation = scores[is_validation & (scores["metric"] == "f1")]
    epochs = validation.groupby([*keys, "epoch"])["value"].agg(["size", "mean"]).reset_index()
    # Seeds that stop early have no later epochs, so only those that all reached compete.
    ranked = epochs.sort_values(["size", "mean", "epoch"], ascending=[False, False, True])
    return scores[~is_validation].merge(ranked.drop_duplicates(keys)[[*keys, "epoch"]])
