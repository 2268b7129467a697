"""A study fails before its first training, or not at all."""

import shutil
from collections import namedtuple

import pytest
from support.project import Project
from transformers import AutoTokenizer

from propspan.core.errors import UserError
from propspan.core.receipt import Receipt
from propspan.workflow.estimates import Workload
from propspan.workflow.preflight import check


def test_a_missing_encoder_and_unfit_settings_are_all_named_before_any_training(encoders, tmp_path):
    project = Project.create(
        tmp_path / "project",
        only=["lr-m", "bert-crf", "detector", "fine-tuned-t5"],
        encoders={"bert": "no/such", "roberta-large": encoders["roberta"], "t5": encoders["bert"]},
        experiments={"detector": {"frozen_layers": 2}},
    )
    output = project.snakemake(succeeds=False)
    assert "no/such" in output
    assert "It is needed by bert-crf." in output
    assert "frozen_layers must be under the encoder's 2" in output
    assert "it needs an encoder-decoder model" in output
    assert "Traceback" not in output
    assert not list(project.root.glob("models/**/*.json"))


def test_unfit_detectors_to_build_on_are_all_named_before_any_training(encoders, tmp_path):
    project = Project.create(
        tmp_path / "project", only=["detector"], encoders={"roberta-large": encoders["roberta"]}
    )
    project.snakemake("training")
    stored = shutil.move(project.root / "models/sample/detector/ptc/seed-1", tmp_path / "mine")
    shutil.rmtree(project.root / "models")
    on_bert = {"extends": "detector", "encoder": encoders["bert"]}
    project.configure(
        only=["of-*"],
        experiments={
            "of-experiment": on_bert | {"start_from": "detector"},
            "of-folder": on_bert | {"start_from": str(stored)},
        },
    )
    output = project.snakemake(succeeds=False)
    for parent in ("detector", stored):
        assert f"from {parent}, an experiment needs `encoder: {encoders['roberta']}`" in output
    assert not list(project.root.glob("models/**/*.json"))


def test_a_detector_s_encoder_must_have_a_sep_token(encoders, tmp_path):
    folder = shutil.copytree(encoders["bert"], tmp_path / "encoder")
    AutoTokenizer.from_pretrained(folder, sep_token=None).save_pretrained(folder)
    settings = {"encoder": str(folder), "learning_rate": 1e-3, "epochs": [1], "frozen_layers": 0}
    training = {"experiment": "mine", "system": "detector", "settings": settings}
    with pytest.raises(UserError, match=r"mine does not fit .* a \[CLS\] and a \[SEP\]"):
        check(tmp_path, [Workload(step="train", encoder=str(folder), tokens=1, **training)])


def test_nothing_trains_when_another_experiment_s_lexicon_is_missing(project):
    project.configure(experiments={"lr-m": {"seeds": [1, 2]}})
    [path] = (project.root / "sample" / "vad").iterdir()
    path.write_text("not the lexicon\n")
    project.snakemake("training", succeeds=False)
    assert Receipt.find(project.root / "models/sample/lr-m/nlp4if/seed-1")
    assert not Receipt.find(project.root / "models/sample/lr-m/nlp4if/seed-2")


def test_too_little_disk_is_a_fault(encoders, tmp_path, monkeypatch):
    workloads = [Workload(step="encode_pretrained", encoder=encoders["bert"], tokens=10**8)]
    usage = namedtuple("Usage", "free")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage(10**9))
    with pytest.raises(UserError, match=r"about 1\.9 GB of disk, and 1\.0 GB are free"):
        check(tmp_path, workloads)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage(10**10))
    check(tmp_path, workloads)


def test_missing_test_articles_cost_only_the_submission_files(tmp_path):
    project = Project.create(tmp_path / "project", only=["lr-m"], run_on=["ptc"], exploration=[])
    shutil.rmtree(project.root / "sample" / "ptc-test")
    assert "writes no submission files" in project.snakemake("scoring")
    scores = project.root / "data/sample/scores/lr-m/ptc/seed-1"
    assert (scores / "dev-epoch-1.slc.tsv").exists()
    assert not list(scores.glob("submission*"))


def test_the_plan_shows_what_is_left_and_what_its_estimates_rest_on(project):
    project.configure(experiments={"argumentative": {"seeds": [1, 2, 3]}})
    lines = [" ".join(line.split()) for line in project.propspan("plan").splitlines()]
    assert {"train 2", "score 2"} <= set(lines)
    assert [line for line in lines if line.startswith("argumentative 2 0.0 0.0")]
    for basis in ("Speed:", "Time:", "Disk:", "GPU memory:"):
        assert [line for line in lines if line.startswith(basis)]
