"""The runs of results/<study> in MLflow, which can be built again from that folder at any time."""

import re
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow import MlflowClient
from mlflow.entities import Metric, Param, Run, RunTag

from propspan.core.digests import digest_of, file_digests
from propspan.reporting.results import Results

RUN_KEYS = ["experiment", "corpus", "seed"]
Point = tuple[str, float, int]
"""A metric's name, its value, and the step or epoch."""


def track(results: Path) -> None:
    """Give each run of a study one MLflow run.

    Runs that the study has since retrained stay for comparison, with the tag `current` false.
    """
    study = Results(results)
    runs = study.runs
    history, chosen = (dict(iter(table.groupby(RUN_KEYS))) for table in (study.scores, study.best))
    tables = results / "tables"
    wanted_tags = {"current": "true", "propspan.tables": digest_of(file_digests(tables))}
    client = MlflowClient()
    experiment_id = experiment_named(client, f"propspan-{study.name}")
    tracked = _tracked_runs(client, experiment_id)

    for run in runs:
        key = tuple(run[name] for name in RUN_KEYS)
        points = _points(run, history[key], chosen[key])
        marks = {
            "propspan.run": digest_of([key, run["recipe"], run["digest"]]),
            "propspan.scores": digest_of(points),
        }
        mirror = tracked.pop(marks["propspan.run"], None)
        # MLflow cannot take a value back, so a run that was scored anew or cut short is replaced.
        if mirror and (
            mirror.info.status != "FINISHED" or not marks.items() <= mirror.data.tags.items()
        ):
            client.delete_run(mirror.info.run_id)
            mirror = None
        mirror = mirror or _log(client, experiment_id, run, points, marks)
        if not wanted_tags.items() <= mirror.data.tags.items():
            if tables.is_dir():
                client.log_artifacts(mirror.info.run_id, str(tables), "tables")
            client.log_batch(mirror.info.run_id, tags=[RunTag(*t) for t in wanted_tags.items()])
    for outdated in tracked.values():
        if outdated.info.status != "FINISHED":
            client.delete_run(outdated.info.run_id)
        elif outdated.data.tags.get("current") != "false":
            client.set_tag(outdated.info.run_id, "current", "false")
    print(f"MLflow has the {len(runs)} runs of {results}. Look at them with `mlflow ui`.")


def experiment_named(client: MlflowClient, name: str) -> str:
    experiment = client.get_experiment_by_name(name)
    if experiment is None:
        # It holds training runs, and no traces of a language model.
        tags = {"mlflow.experimentKind": "custom_model_development"}
        return client.create_experiment(name, tags=tags)
    if experiment.lifecycle_stage == "deleted":
        client.restore_experiment(experiment.experiment_id)
    return str(experiment.experiment_id)


def _tracked_runs(client: MlflowClient, experiment_id: str) -> dict[str, Run]:
    """Ours only: users may keep runs of their own in the experiment."""
    page = client.search_runs([experiment_id])
    runs = list(page)
    while page.token:
        page = client.search_runs([experiment_id], page_token=page.token)
        runs += page
    return {run.data.tags["propspan.run"]: run for run in runs if "propspan.run" in run.data.tags}


def _points(run: dict[str, Any], history: pd.DataFrame, chosen: pd.DataFrame) -> list[Point]:
    """The loss by step, every score by epoch, and the official scores that the tables report."""
    points = [("loss", loss, step) for step, loss in run["losses"]]
    points += [(f"notes/{name}", value, 0) for name, value in run["notes"].items()]
    headlines = chosen[chosen["metric"].isin(["f1", "macro_f1"])].assign(split="reported")
    for row in pd.concat([history, headlines]).to_dict("records"):
        points.append((f"{row['split']}/{row['task']}/{row['metric']}", row["value"], row["epoch"]))
    # MLflow refuses names such as "Name_Calling,Labeling".
    return [(re.sub(r"[^\w/-]", "_", name), value, step) for name, value, step in points]


def _log(
    client: MlflowClient,
    experiment_id: str,
    run: dict[str, Any],
    points: list[Point],
    marks: dict[str, str],
) -> Run:
    started, finished = (int(1000 * run[moment]) for moment in ("started", "finished"))
    tags = marks | {"device": run["device"], "digest": run["digest"]}
    tags |= {f"digest/{folder}": digest for folder, digest in run["data_digests"].items()}
    if run["commit"]:
        # The UI hides MLflow's own tag, which its clients read.
        commit = run["commit"]
        tags |= {"commit": commit, "mlflow.source.git.commit": commit.removesuffix("-dirty")}
    name = "{experiment}/{corpus}/seed-{seed}".format(**run)
    mirror = client.create_run(experiment_id, started, tags, name)
    parameters = {key: run[key] for key in (*RUN_KEYS, "system")} | run["settings"]
    client.log_batch(
        mirror.info.run_id,
        metrics=[Metric(metric, value, finished, step) for metric, value, step in points],
        params=[Param(key, str(value)) for key, value in parameters.items()],
    )
    client.set_terminated(mirror.info.run_id, "FINISHED", finished)
    return mirror
