"""A study's results folder, made of given numbers."""

import gzip
import json

import pandas as pd

from propspan.reporting.results import SCORE_COLUMNS

PAPERS = "FacebookAI/roberta-base"


def json_lines(lines):
    return "".join(f"{json.dumps(line)}\n" for line in lines).encode()


def record(experiment, corpus, seed, encoder="someone/tiny", settings=(), **changes):
    """A line of runs.jsonl."""
    return {
        "experiment": experiment,
        "corpus": corpus,
        "seed": seed,
        "system": "some_system",
        "settings": {"encoder": encoder, "learning_rate": 3e-4} | dict(settings),
        "device": "cpu, float32",
        "losses": [[1, 0.9], [2, 0.5]],
        "notes": {},
        "recipe": "recipe",
        "commit": "c0ffee-dirty",
        "started": 1_700_000_000,
        "finished": 1_700_000_060,
        "digest": f"{experiment}-{corpus}-{seed}-{encoder}",
        "data_digests": {f"data/study/corpora/{corpus}": f"digest-of-{corpus}"},
    } | changes


def write_results(folder, rows, tallies=(), departures=(), runs=None):
    """Write rows of scores.csv. Without `runs`, each gets a plain record on a tiny encoder."""
    folder.mkdir(exist_ok=True, parents=True)
    pd.DataFrame(rows, columns=SCORE_COLUMNS).to_csv(folder / "scores.csv", index=False)
    if runs is None:
        runs = [record(*name) for name in dict.fromkeys((*row[:2], row[4]) for row in rows)]
    (folder / "runs.jsonl").write_bytes(json_lines(runs))
    (folder / "tallies.jsonl.gz").write_bytes(gzip.compress(json_lines(tallies)))
    (folder / "departures.json").write_text(json.dumps(list(departures)))
    (folder / "analyses.json").write_text("[]")
    (folder / "unfinished.csv").write_text("experiment,corpus,seed\n")
    return folder


def seeds(
    experiment,
    *right,
    corpus="ptc",
    task="si",
    encoder=PAPERS,
    epochs=10,
    articles=100,
    tallies=True,
    metrics=(),
    settings=(),
    **changes,
):
    """A run for each of `right`, for `write_study`.

    Each article has one span. A number n gets the first n right, and so scores n / `articles`; a
    range gets those right. Validation scores 0.1 less. `metrics` are further scores, and `changes`
    go into the record.
    """
    runs = []
    for seed, found in enumerate(right, start=1):
        found = range(found) if isinstance(found, int) else found
        f1, name = len(found) / articles, {"experiment": experiment, "corpus": corpus, "seed": seed}
        scores = [("validation", "f1", f1 - 0.1), ("dev", "f1", f1)]
        scores += [("dev", *metric) for metric in dict(metrics).items()]
        counts = {a: [[1, 1, *[int(a in found)] * 2], {}] for a in range(articles)}
        own = {"digest": f"{experiment}-{encoder}-{epochs}-{found}"} | changes
        runs.append(
            (
                record(
                    **name, encoder=encoder, settings={"epochs": [epochs], **dict(settings)}, **own
                ),
                [(experiment, corpus, task, s, seed, epochs, m, value) for s, m, value in scores],
                [name | {"task": task, "epoch": epochs, "articles": counts}] * tallies,
            )
        )
    return runs


def write_study(folder, runs, departures=()):
    """Write the runs that `seeds` gave."""
    rows = [row for _, rows, _ in runs for row in rows]
    tallies = [line for _, _, lines in runs for line in lines]
    return write_results(folder, rows, tallies, departures, [run for run, _, _ in runs])
