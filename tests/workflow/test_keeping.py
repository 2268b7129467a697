"""Finished runs outlive a harmless edit, if the user says so, and no other change."""

import json

from propspan.core.receipt import Receipt

REGRESSION = "src/propspan/systems/logistic_regression/regression.py"
MODULE = "propspan.systems.logistic_regression.regression"
LR_M = "models/sample/lr-m/nlp4if/seed-1"


def edit_harmlessly(project):
    project.write(REGRESSION, project.read(REGRESSION) + "\nMESSAGE = 'reworded'\n")


def test_the_dry_run_names_the_module_and_keeping_is_recorded(project):
    trained = Receipt.of(project.root / LR_M)
    edit_harmlessly(project)
    assert f"{MODULE} (jobs: 3)" in project.snakemake("--dry-run")

    assert f"Kept {LR_M} through changes to {MODULE}" in project.propspan("keep")
    assert project.pending("training") == set()
    project.snakemake("results")
    assert Receipt.of(project.root / LR_M).finished == trained.finished
    runs = map(json.loads, project.read("results/sample/runs.jsonl").splitlines())
    kept = {run["experiment"]: [each["modules"] for each in run["kept"]] for run in runs}
    assert (kept["lr-m"], kept["argumentative"]) == ([[MODULE]], [])


def test_a_run_whose_settings_or_data_changed_is_not_kept(project):
    edit_harmlessly(project)
    project.configure(experiments={"lr-s": {"threshold": 0.4}})
    project.edit("src/propspan/data/features/surface.py", "max(len(words), 1)", "(len(words) + 1)")
    output = project.propspan("keep")
    assert "Cannot keep models/sample/lr-s/nlp4if/seed-1: its settings changed" in output
    assert f"Cannot keep {LR_M}: its data changed" in output
    assert project.pending("training") == {"lr-s/nlp4if/seed-1", "lr-m/nlp4if/seed-1"}


def test_only_the_first_seed_keeps_its_weights_unless_all_are_wanted(project):
    project.configure(experiments={"argumentative": {"seeds": [1, 2]}})
    project.snakemake("argumentation")
    runs = project.root / "models/sample/argumentative/essay-sentences"
    assert [path.parent.name for path in runs.glob("*/model.safetensors")] == ["seed-1"]
    assert (runs / "seed-2/predictions").is_dir()
    project.configure(keep_weights="all")
    assert project.pending("training") == {"argumentative/essay-sentences/seed-2"}


def test_a_refused_release_changes_nothing(encoders, project):
    project.configure(
        encoders={"bert": encoders["bert"], "roberta-large": encoders["roberta"]},
        experiments={"detector": {"epochs": [1]}},
        releases={"fast": "detector"},
    )
    project.write("src/propspan/detector/models/fast/model.safetensors", "the shipped weights")
    project.commit()
    assert "cannot be released" in project.snakemake("release", succeeds=False)
    assert project.git("status", "--porcelain", "src") == ""
