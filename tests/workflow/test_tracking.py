import json
import shutil

import pandas as pd
import pytest

from propspan.cli.main import main
from propspan.reporting.tracking.runs import MlflowClient


def runs_in(database):
    client = MlflowClient(f"sqlite:///{database}")
    return client, client.search_runs(
        [client.get_experiment_by_name("propspan-sample").experiment_id]
    )


def test_each_run_is_shown_with_its_settings_scores_origin_and_tables(finished):
    client, runs = runs_in(finished.root / "mlflow.db")
    assert [run.info.status for run in runs] == ["FINISHED"] * 4
    [run] = [run for run in runs if run.info.run_name == "argumentative/essay-sentences/seed-1"]
    scores = pd.read_csv(finished.root / "results/sample/scores.csv")
    [f1] = scores.query(
        "experiment == 'argumentative' and split == 'test' and metric == 'f1'"
    ).value

    assert run.data.params["learning_rate"] == "0.0003"
    assert run.data.metrics["test/slc/f1"] == run.data.metrics["reported/slc/f1"] == f1
    assert "validation/slc/recall/argumentative" in run.data.metrics
    assert len(client.get_metric_history(run.info.run_id, "loss")) > 5
    commit = finished.run("git", "rev-parse", "HEAD").strip()
    assert run.data.tags["mlflow.source.git.commit"] == commit
    receipt = json.loads((finished.root / "data/sample/corpora/essay-sentences.json").read_text())
    assert run.data.tags["digest/data/sample/corpora/essay-sentences"] == receipt["content"]
    artifacts = client.list_artifacts(run.info.run_id, "tables")
    assert "tables/argumentation.md" in [artifact.path for artifact in artifacts]


@pytest.fixture
def track(finished, tmp_path, monkeypatch):
    """Mirror a copy of the results into a database that MLFLOW_TRACKING_URI names."""
    shutil.copytree(finished.root / "results" / "sample", tmp_path / "sample")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/elsewhere.db")

    def track():
        assert main(["track", "sample"]) == 0
        assert not (tmp_path / "mlflow.db").exists()
        return runs_in(tmp_path / "elsewhere.db")

    return track


def test_tracking_again_replaces_only_what_was_cut_short_and_keeps_retrained_runs(track, tmp_path):
    client, first = track()
    cut_short = first[0].info.run_id
    client.update_run(cut_short, status="RUNNING")
    _, second = track()
    assert [run.info.status for run in second] == ["FINISHED"] * 4
    assert {r.info.run_id for r in first} - {r.info.run_id for r in second} == {cut_short}

    path = tmp_path / "sample" / "runs.jsonl"
    path.write_text(path.read_text().replace('"digest": "', '"digest": "retrained', 1))
    _, third = track()
    assert sorted(run.data.tags["current"] for run in third) == ["false"] + ["true"] * 4
