import shutil
from pathlib import Path

import pytest
from support.results import seeds, write_study

from propspan.cli.main import main
from propspan.reporting.report import write_report
from propspan.reporting.tracking.job import mirror_study
from propspan.reporting.tracking.runs import MlflowClient

QUICK = {"tallies": False}
SPANS = seeds("spans-roberta", 40, 50, metrics={"f1/Name_Calling,Labeling/": 0.25}, **QUICK)
OTHERS = seeds("lucky", 60, 20, **QUICK) + seeds("essays", 90, corpus="essays", **QUICK)


@pytest.fixture(scope="module")
def empty_database(tmp_path_factory):
    """Creating MLflow's tables is slow, so it is done once."""
    path = tmp_path_factory.mktemp("mlflow") / "empty.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(path.parent)
        MlflowClient(f"sqlite:///{path}").search_experiments()
    return path


@pytest.fixture
def client(empty_database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(empty_database, "elsewhere.db")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{tmp_path}/elsewhere.db")
    return MlflowClient()


def track(runs):
    write_study(Path("papers"), runs)
    assert main(["track", "papers"]) == 0


def runs_in(client, experiment="propspan-papers", **search):
    found = client.search_runs([client.get_experiment_by_name(experiment).experiment_id], **search)
    by_name = {run.info.run_name: run for run in found}
    assert len(by_name) == len(found)
    return by_name


def ids(runs):
    return {name: run.info.run_id for name, run in runs.items()}


def artifacts_of(client, folder=None):
    return {
        each.path for each in client.list_artifacts(runs_in(client)["report"].info.run_id, folder)
    }


def test_a_system_has_the_reported_mean_and_its_seeds_have_the_rest(client):
    track(SPANS)
    runs = runs_in(client)
    parent, seed = runs["papers/spans-roberta/ptc"], runs["papers/spans-roberta/ptc/seed-2"]
    assert parent.data.metrics == pytest.approx(
        {"reported/ptc/si/f1": 0.45, "deviation/ptc/si/f1": 0.070711, "validation/ptc/si/f1": 0.35},
        abs=1e-6,
    )
    assert seed.data.tags["mlflow.parentRunId"] == parent.info.run_id
    assert seed.data.metrics["seed/ptc/si/f1"] == 0.5
    assert seed.data.metrics["by_epoch/ptc/dev/si/f1/Name_Calling_Labeling_"] == 0.25
    assert len(client.get_metric_history(seed.info.run_id, "loss")) == 2
    assert seed.data.tags["mlflow.source.git.commit"] == "c0ffee"
    for run in (parent, seed):
        [corpus] = run.inputs.dataset_inputs
        assert (corpus.dataset.name, corpus.dataset.digest) == ("ptc", "digest-of-ptc")
        assert (run.data.tags["study"], run.data.params["learning_rate"]) == ("papers", "0.0003")
    assert not Path("mlflow.db").exists()


def test_one_command_loads_all_of_the_report_and_sorting_gives_its_order(client):
    papers = write_study(Path("papers"), SPANS + OTHERS)
    small = seeds("spans-roberta", 42, encoder="tiny", **QUICK) + seeds("spans-bert", 30, **QUICK)
    write_report(papers, papers, [], [write_study(Path("small"), OTHERS + small)])
    assert main(["track", "papers"]) == 0

    runs = runs_in(client, order_by=["metrics.`reported/ptc/si/f1` DESC"])
    best = ["papers/spans-roberta", "small/spans-roberta", "papers/lucky", "small/spans-bert"]
    assert list(runs)[:4] == [f"{name}/ptc" for name in best]
    assert [run.data.params["experiment"] for run in list(runs.values())[:4]] == best
    assert sum(run.data.tags["level"] == "seed" for run in runs.values()) == 7
    assert artifacts_of(client) == {"report.html", "tables"}
    table = client.download_artifacts(runs["report"].info.run_id, "tables/basseto-2.md", "small")
    assert "| small | roberta-base in place of bert-base-uncased |" in Path(table).read_text()


def test_tracking_again_replaces_only_what_was_cut_short_and_spares_users_runs(client):
    track(SPANS)
    first = runs_in(client)
    client.create_run(first["report"].info.experiment_id, run_name="mine")
    client.update_run(ids(first)["papers/spans-roberta/ptc"], status="RUNNING")
    track(SPANS)
    second = runs_in(client)
    changed = {name for name, _ in ids(second).items() - ids(first).items()}
    assert changed == {"mine", "papers/spans-roberta/ptc"}
    parent = second["papers/spans-roberta/ptc/seed-1"].data.tags["mlflow.parentRunId"]
    assert parent == ids(second)["papers/spans-roberta/ptc"]


def test_a_replaced_run_stays_available_outside_every_mean(client):
    track(SPANS)
    track(seeds("spans-roberta", 40, 70, **QUICK))
    runs = runs_in(client)
    assert runs["papers/spans-roberta/ptc"].data.metrics["reported/ptc/si/f1"] == 0.55
    assert sorted(run.data.metrics.get("seed/ptc/si/f1", 0) for run in runs.values())[2:] == [
        0.4,
        0.7,
    ]
    [replaced] = runs_in(client, "propspan-papers-replaced").values()
    assert replaced.data.metrics["seed/ptc/si/f1"] == 0.5
    assert len(client.get_metric_history(replaced.info.run_id, "loss")) == 2


def test_a_table_that_is_gone_leaves_the_artifacts(client):
    track(SPANS + OTHERS)
    assert "tables/basseto-2.md" in artifacts_of(client, "tables")
    track(OTHERS)
    assert {Path(name).stem for name in artifacts_of(client, "tables")} == {"overview"}


def test_runs_from_before_there_were_parents_are_shown_anew_or_archived(client):
    experiment = client.create_experiment("propspan-papers")
    for name, digest in {"current": SPANS[0][0]["digest"], "retrained": "earlier"}.items():
        tags = {"propspan.run": name, "propspan.scores": "any", "digest": digest}
        run = client.create_run(experiment, tags=tags, run_name=name).info.run_id
        client.log_metric(run, "reported/si/f1", 0.3)
        client.set_terminated(run)
    track(SPANS)
    assert not {"current", "retrained"} & set(runs_in(client))
    [(name, run)] = runs_in(client, "propspan-papers-replaced").items()
    assert (name, run.data.metrics) == ("retrained", {"reported/si/f1": 0.3})


def test_a_folder_without_results_is_refused_before_anything_is_written(client, capsys):
    assert main(["track", "."]) != 0
    assert "is not a study's results folder" in capsys.readouterr().err
    assert [experiment.name for experiment in client.search_experiments()] == ["Default"]


def test_the_job_writes_to_a_tracking_server(client, start_mlflow, tmp_path, monkeypatch):
    store = f"sqlite:///{tmp_path}/elsewhere.db"
    address = start_mlflow("server", "--workers", "1", "--backend-store-uri", store)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", address)
    small = write_study(Path("small"), OTHERS)
    for runs in (SPANS, seeds("spans-roberta", 70, **QUICK)):
        mirror_study(tmp_path, write_study(Path("papers"), runs), {}, [small])
    remote = MlflowClient()
    runs = runs_in(remote, order_by=["metrics.`reported/ptc/si/f1` DESC"])
    assert list(runs)[:2] == ["papers/spans-roberta/ptc", "small/lucky/ptc"]
    assert len(runs_in(remote, "propspan-papers-replaced")) == 2
    assert "tables/overview.md" in artifacts_of(remote, "tables")
    assert runs["report"].info.artifact_uri.startswith("mlflow-artifacts:")


def test_a_sweep_shows_each_variant_once_and_marks_the_best(client):
    track(seeds("a--rate-1", 40, sweep="a", **QUICK) + seeds("a--rate-2", 50, sweep="a", **QUICK))
    systems = runs_in(client, filter_string="tags.level = 'system'")
    marks = {name: run.data.tags["best_on_validation"] for name, run in systems.items()}
    assert marks == {"papers/a--rate-1/ptc": "no", "papers/a--rate-2/ptc": "si"}
