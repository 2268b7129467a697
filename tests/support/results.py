"""A study's results folder, made of given numbers."""

import gzip
import json

import pandas as pd

from propspan.reporting.results import SCORE_COLUMNS


def json_lines(lines):
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def write_results(folder, rows, tallies=(), departures=()):
    folder.mkdir(exist_ok=True)
    pd.DataFrame(rows, columns=SCORE_COLUMNS).to_csv(folder / "scores.csv", index=False)
    runs = [{"experiment": row[0], "settings": {"encoder": "someone/tiny"}} for row in rows]
    (folder / "runs.jsonl").write_bytes(json_lines(runs))
    (folder / "tallies.jsonl.gz").write_bytes(gzip.compress(json_lines(tallies)))
    (folder / "departures.json").write_text(json.dumps(list(departures)))
    (folder / "analyses.json").write_text("[]")
    (folder / "unfinished.csv").write_text("experiment,corpus,seed\n")
    return folder
