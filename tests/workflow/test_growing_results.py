"""Results grow run by run, on any number of machines, and never show an outdated row."""

import json

import pandas as pd
import pytest

from propspan.reporting.results import Results

FINISHED_ONLY = "--config", "finished_only=true"


@pytest.fixture
def committed(project):
    project.commit()
    return project


def runs_of(project):
    return {(r["experiment"], r["seed"]): r for r in Results(project.root / "results/sample").runs}


def test_two_clones_each_add_runs_and_git_merges_them_into_one_study(committed, tmp_path):
    before = runs_of(committed)
    tables = sorted(path.name for path in (committed.root / "results/sample/tables").iterdir())
    first, second = committed.clone(tmp_path / "first"), committed.clone(tmp_path / "second")
    first.snakemake("results", "--config", "only=[lr-m]", "seeds=[1,2,3]", "only_seeds=[1,2]")
    second.snakemake("results", "--config", "only=[lr-m]", "seeds=[1,2,3]", "only_seeds=[3]")

    after = runs_of(first)
    assert after.keys() == before.keys() | {("lr-m", 2)}
    assert {key for key in before if after[key] != before[key]} == {("lr-m", 1)}
    assert sorted(path.name for path in (first.root / "results/sample/tables").iterdir()) == tables

    first.commit()
    second.commit()
    first.git("pull", "--no-rebase", "--no-edit", "--quiet", str(second.root))
    first.snakemake("results", *FINISHED_ONLY)
    merged = Results(first.root / "results/sample")
    assert runs_of(first).keys() == before.keys() | {("lr-m", 2), ("lr-m", 3)}
    assert len(merged.tallies["lr-m", "nlp4if", "slc"]) == 3
    assert json.loads(first.read("results/sample/metrics.json")).keys() == {n for n, _ in before}


def test_a_row_is_hidden_while_anything_before_it_has_other_settings(committed, tmp_path):
    clone = committed.clone(tmp_path / "clone")
    clone.configure(experiments={"argumentative": {"learning_rate": 1e-3}})
    clone.snakemake("results", *FINISHED_ONLY)
    assert {name for name, _ in runs_of(clone)} == {"lr-s", "lr-m"}
    assert "bert-lr-pa,nlp4if,1" in clone.read("results/sample/unfinished.csv")

    clone.configure(experiments={})
    clone.snakemake("results", *FINISHED_ONLY)
    assert runs_of(clone) == runs_of(committed)


def test_a_sweep_is_reported_at_its_best_variant_on_validation_data(project):
    project.configure(only=["lr-m"], experiments={"lr-m": {"threshold": [0.999, 0.3]}})
    project.snakemake("results")
    scores = pd.read_csv(project.root / "results/sample/scores.csv").query("metric == 'f1'")
    variants = scores[scores.experiment.str.startswith("lr-m")].set_index(["split", "experiment"])
    assert variants.value["validation"].idxmax() == "lr-m--threshold-0.3"
    best = Results(project.root / "results/sample").best
    [reported] = best.query("experiment == 'lr-m' and metric == 'f1'").value
    assert reported == variants.value["test", "lr-m--threshold-0.3"]


def test_a_run_records_its_libraries(finished):
    runs = runs_of(finished)
    assert {"torch", "transformers"} <= runs["argumentative", 1]["libraries"].keys()
    assert runs["lr-m", 1]["libraries"]["numpy"]
