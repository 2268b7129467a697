"""The job that gathers all runs into the files of results/<study>."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from propspan.reporting.results import SCORE_COLUMNS, reported


def collect(
    output: Path,
    scores: list[Path],
    corpora: list[Path],
    unfinished: list[tuple[str, str, int]],
    departures: list[str],
) -> None:
    runs = [json.loads((folder / "run.json").read_bytes()) for folder in scores]
    rows = (
        run | row
        for run, folder in zip(runs, scores, strict=True)
        for row in json.loads((folder / "scores.json").read_bytes())
    )
    table = pd.DataFrame(rows, columns=SCORE_COLUMNS).round({"value": 6})
    table.to_csv(output / "scores.csv", index=False, lineterminator="\n")
    (output / "runs.jsonl").write_text("".join(f"{json.dumps(run)}\n" for run in runs))
    (output / "departures.json").write_text(json.dumps(departures, indent=1) + "\n")

    chosen = reported(table)
    (output / "metrics.json").write_text(json.dumps(_headlines(chosen), indent=1) + "\n")
    tallies = "".join(_tally_lines(runs, scores, chosen)).encode()
    # With no time in it, the file changes in git only when the tallies do.
    (output / "tallies.jsonl.gz").write_bytes(gzip.compress(tallies, mtime=0))

    missing = pd.DataFrame(unfinished, columns=["experiment", "corpus", "seed"])
    missing.to_csv(output / "unfinished.csv", index=False, lineterminator="\n")

    dropped = {folder.name: pd.read_csv(folder / "dropped.csv", dtype=str) for folder in corpora}
    by_corpus = pd.concat(dropped, names=["corpus"]).droplevel(1)
    by_corpus.to_csv(output / "dropped.csv", lineterminator="\n")


def _tally_lines(
    runs: list[dict[str, Any]], scores: list[Path], chosen: pd.DataFrame
) -> Iterator[str]:
    """Only those of the reported epochs."""
    keys = ["experiment", "corpus", "seed", "task", "epoch"]
    wanted = set(chosen[keys].itertuples(index=False, name=None))
    for run, folder in zip(runs, scores, strict=True):
        for tallies in json.loads((folder / "tallies.json").read_bytes()):
            line = {key: run[key] for key in keys[:3]} | tallies
            if tuple(line[key] for key in keys) in wanted:
                yield json.dumps(line, separators=(",", ":")) + "\n"


def _headlines(chosen: pd.DataFrame) -> dict[str, dict[str, float]]:
    """For `dvc metrics diff`: each experiment's F1 scores, as means over the seeds."""
    chosen = chosen[chosen["metric"].isin(["f1", "macro_f1"])]
    headlines: dict[str, dict[str, float]] = defaultdict(dict)
    for (experiment, *name), rows in chosen.groupby(["experiment", "corpus", "task", "metric"]):
        headlines[str(experiment)][".".join(map(str, name))] = round(rows["value"].mean(), 4)
    return headlines
