"""A study's results folder, and the choice of the epoch that it reports."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from propspan.errors import UserError

SCORE_COLUMNS = ["experiment", "corpus", "task", "split", "seed", "epoch", "metric", "value"]


def read_scores(results: Path) -> pd.DataFrame:
    names = dict.fromkeys(["experiment", "corpus", "task", "split", "metric"], "str")
    return pd.read_csv(_existing(results / "scores.csv"), dtype=names, keep_default_na=False)


def read_runs(results: Path) -> list[dict[str, Any]]:
    with _existing(results / "runs.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def read_unfinished(results: Path) -> list[tuple[str, str, str]]:
    """The experiment, corpus and seed of each run that the study wants and does not have."""
    table = pd.read_csv(_existing(results / "unfinished.csv"), dtype=str, keep_default_na=False)
    return list(table.itertuples(index=False, name=None))


def reported(scores: pd.DataFrame) -> pd.DataFrame:
    """The evaluation scores at the epoch whose validation F1 is best on average over the seeds."""
    keys = ["experiment", "corpus", "task"]
    is_validation = scores["split"] == "validation"
    validation = scores[is_validation & (scores["metric"] == "f1")]
    epochs = validation.groupby([*keys, "epoch"])["value"].agg(["size", "mean"]).reset_index()
    # Seeds that stop early have no later epochs, so only those that all reached compete.
    ranked = epochs.sort_values(["size", "mean", "epoch"], ascending=[False, False, True])
    return scores[~is_validation].merge(ranked.drop_duplicates(keys)[[*keys, "epoch"]])


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise UserError(f"{path.parent} is not a study's results folder: it has no {path.name}")
    return path
