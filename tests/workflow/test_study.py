from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest
import torch
from support.project import Project

from propspan.core.digests import file_digests


def test_the_study_ends_in_scores_and_tables(finished):
    results = finished.root / "results" / "sample"
    scores = pd.read_csv(results / "scores.csv")
    assert ",".join(scores) == "experiment,corpus,task,split,seed,epoch,metric,value"
    assert set(scores.experiment) == {"lr-s", "lr-m", "bert-lr-pa", "argumentative"}
    assert {"f1", "macro_f1", "f1/propaganda", "f1/argumentative"} <= set(scores.metric)

    [f1] = scores.query("experiment == 'lr-s' and split == 'test' and metric == 'macro_f1'").value
    assert f"| Sentiment |  | nlp4if test | 1 | 1 | {f1:.3f} |" in (
        (results / "tables" / "vorakitphan-1.md").read_text()
    )
    assert "nlp4if,train,9000001029,test" in (results / "dropped.csv").read_text()
    assert not [path for path in (finished.root / "checkpoints").rglob("*") if path.is_file()]


def test_the_report_shows_the_scores_and_snakemake_s_report_holds_it(project):
    assert ">lr-s</td>" in (project.root / "results/sample/report.html").read_text()
    project.snakemake("--report", "all.zip")
    names = [Path(name).name for name in ZipFile(project.root / "all.zip").namelist()]
    assert (names.count("overview.csv"), names.count("report.html")) == (1, 2)


def test_each_stage_is_a_target(finished):
    stages = "download corpora lexicons argumentation features training scoring results tracking"
    assert set(stages.split()) <= set(finished.snakemake("--list-target-rules").split())


@pytest.fixture
def fresh(tmp_path):
    return Project.create(tmp_path / "project")


def test_the_full_study_can_be_planned_anywhere(fresh):
    assert "models/full/fine-tuned-bert/ptc/seed-5" in fresh.run("snakemake", "--dry-run")


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without a GPU")
def test_the_full_study_stops_at_once_without_a_gpu(fresh, tmp_path):
    command = ["snakemake", "--cores", "all", "--resources", "gpu=1"]
    output = fresh.run(*command, succeeds=False, PROPSPAN_MIRROR=str(tmp_path))
    for way_out in ("studies/sample.yaml", "studies/cpu.yaml", "require_gpu=false"):
        assert way_out in output
    assert not (fresh.root / "data").exists()


def test_a_missing_source_stops_the_run_and_leaves_nothing(fresh, tmp_path):
    command = ["snakemake", "--cores", "2", "--configfile", "studies/cpu.yaml"]
    command += ["--config", "report_with=[]"]
    output = fresh.run(*command, succeeds=False, PROPSPAN_MIRROR=str(tmp_path))
    assert "https://" in output
    assert "Traceback" not in output
    written = [*(fresh.root / "data").rglob("*"), *(fresh.root / "checkpoints").rglob("*")]
    assert not [path for path in written if path.is_file()]


def test_a_fault_in_the_config_is_a_message(fresh):
    fresh.configure(seeds="one")
    output = fresh.snakemake("--dry-run", succeeds=False)
    assert "seeds: Input should be a valid list" in output
    assert "Traceback" not in output


def test_a_repeated_key_stops_snakemake(fresh):
    fresh.write("tiny.yaml", "seeds: [1]\nonly: [lr-m]\nseeds: [2]\n")
    assert "`seeds` is on line 1 and again on line 3" in fresh.snakemake("-n", succeeds=False)


def test_git_leaves_the_sample_s_line_ends_as_they_are(fresh, tmp_path):
    fresh.git("clone", "--quiet", "--config", "core.autocrlf=true", ".", str(tmp_path / "clone"))
    assert file_digests(tmp_path / "clone" / "sample") == file_digests(fresh.root / "sample")
