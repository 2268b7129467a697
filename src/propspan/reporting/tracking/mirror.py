"""An MLflow experiment that is kept equal to a list of runs.

MLflow cannot take a value back, so a run whose content has changed is deleted and logged anew. A
trained run that leaves the list first moves to a second experiment, where it enters no mean.
"""

import json

from mlflow import MlflowClient
from mlflow.entities import Dataset, DatasetInput, InputTag, Metric, Param, Run, RunTag

from propspan.reporting.tracking.contents import RunContent

KEY, CONTENT, PARENT = "propspan.run", "propspan.content", "mlflow.parentRunId"


def mirror(client: MlflowClient, name: str, contents: list[RunContent]) -> None:
    """Make the experiment `name` hold these runs and their children, and leave users' own alone."""
    experiment_id = experiment_named(client, name)
    logged = _our_runs(client, experiment_id)
    by_key = {run.data.tags[KEY]: run for run in logged}
    current, digests = set(), set()

    def update(content: RunContent, parent: dict[str, str]) -> None:
        run, tags = by_key.get(content.key), content.tags | parent
        if run and run.info.status == "FINISHED" and run.data.tags.get(CONTENT) == content.digest:
            run_id = run.info.run_id
            if not tags.items() <= run.data.tags.items():
                client.log_batch(run_id, tags=[RunTag(*tag) for tag in tags.items()])
        else:
            run_id = _log(client, experiment_id, content, tags)
        current.add(run_id)
        digests.add(content.tags.get("digest"))
        for child in content.children:
            update(child, {PARENT: run_id})

    for content in contents:
        update(content, {})
    outdated = [run for run in logged if run.info.run_id not in current]
    trained = [run for run in outdated if "digest" in run.data.tags]
    replaced = [run for run in trained if run.data.tags["digest"] not in digests]
    _archive(client, f"{name}-replaced", [r for r in replaced if r.info.status == "FINISHED"])
    for run in outdated:
        client.delete_run(run.info.run_id)


def experiment_named(client: MlflowClient, name: str) -> str:
    """The id of an experiment, which is created or restored if need be."""
    experiment = client.get_experiment_by_name(name)
    if experiment is None:
        # It holds training runs, and no traces of a language model.
        tags = {"mlflow.experimentKind": "custom_model_development"}
        return client.create_experiment(name, tags=tags)
    if experiment.lifecycle_stage == "deleted":
        client.restore_experiment(experiment.experiment_id)
    return str(experiment.experiment_id)


def _our_runs(client: MlflowClient, experiment_id: str) -> list[Run]:
    page = client.search_runs([experiment_id])
    runs = list(page)
    while page.token:
        page = client.search_runs([experiment_id], page_token=page.token)
        runs += page
    return [run for run in runs if KEY in run.data.tags]


def _log(
    client: MlflowClient, experiment_id: str, content: RunContent, tags: dict[str, str]
) -> str:
    started, finished = int(1000 * content.started), int(1000 * content.finished)
    tags = tags | {KEY: content.key, CONTENT: content.digest}
    run_id = str(client.create_run(experiment_id, started, tags, content.name).info.run_id)
    client.log_batch(
        run_id,
        metrics=[Metric(name, value, finished, step) for name, value, step in content.points],
        params=[Param(*parameter) for parameter in content.parameters.items()],
    )
    if content.corpus:
        name, digest = content.corpus
        dataset = Dataset(name, digest, "local", json.dumps({"uri": f"corpora/{name}"}))
        client.log_inputs(
            run_id, [DatasetInput(dataset, [InputTag("mlflow.data.context", "eval")])]
        )
    if content.artifacts:
        client.log_artifacts(run_id, str(content.artifacts))
    # Last, so that a run whose logging was cut short is known by its status.
    client.set_terminated(run_id, "FINISHED", finished)
    return run_id


def _archive(client: MlflowClient, name: str, runs: list[Run]) -> None:
    """Copy runs to another experiment, since MLflow cannot move them."""
    if not runs:
        return
    experiment_id, copied = experiment_named(client, name), set()
    for run in _our_runs(client, experiment_id):
        if run.info.status == "FINISHED":
            copied.add(run.data.tags[KEY])
        else:
            client.delete_run(run.info.run_id)
    for run in runs:
        if run.data.tags[KEY] in copied:
            continue
        info, tags = run.info, {k: v for k, v in run.data.tags.items() if k != PARENT}
        copy = client.create_run(experiment_id, info.start_time, tags, info.run_name).info.run_id
        histories = (client.get_metric_history(info.run_id, key) for key in run.data.metrics)
        client.log_batch(
            copy,
            metrics=[Metric(m.key, m.value, m.timestamp, m.step) for h in histories for m in h],
            params=[Param(*parameter) for parameter in run.data.params.items()],
        )
        if run.inputs:
            client.log_inputs(copy, run.inputs.dataset_inputs)
        client.set_terminated(copy, "FINISHED", info.end_time)
