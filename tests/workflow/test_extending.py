"""The guide's examples as it prints them, and every system on a corpus with labels of its own."""

import re
from pathlib import Path

import pandas as pd
import yaml
from snakemake.utils import update_config
from support import PROJECT, SAMPLE
from support.own_corpora import files_of, own_documents, write_files
from support.project import Project

from propspan.workflow.config import SYSTEMS
from propspan.workflow.execute import execute
from propspan.workflow.plan import Plan
from propspan.workflow.validation import read_config

GUIDE = (PROJECT / "docs" / "extending.md").read_text("utf-8")
FORMATS = (PROJECT / "docs" / "corpora.md").read_text("utf-8")


def test_the_guide_s_corpus_and_system(encoders, tmp_path):
    project = Project.create(
        tmp_path / "project", local_sources="sample", encoders={"bert": encoders["bert"]}
    )
    for name, text in re.findall(r"```(?:yaml|python)\n# (\S+)\n(.*?)```", GUIDE, re.DOTALL):
        project.write(name, text)
    rows = (
        files_of(own_documents(), "jsonl")["all.jsonl"] + re.search(r"```json\n(.*\n)", FORMATS)[1]
    )
    command = [*re.search(r"```sh\n(.*)", GUIDE)[1].split(), "tiny.yaml"]

    project.write("speeches/all.jsonl", rows.replace('"end": 14', '"end": 140'))
    output = project.run(*command, succeeds=False)
    assert f"speeches/all.jsonl:{len(rows.splitlines())}: 6 to 140 is no span" in output
    assert not (project.root / "data").exists()

    project.write("speeches/all.jsonl", rows)
    project.run(*command)
    table = (project.root / "results/mine/tables/overview.md").read_text()
    assert f"| mean-pooling | {Path(encoders['bert']).name} | speeches test | 1 | 2 |" in table
    assert "| SLC | lr-m |  | speeches test | 1 | 1 |" in table
    assert not (project.root / "data/mine/sources/ptc").exists()

    project.write("speeches/all.jsonl", rows.replace("Heat", "Anger"))
    assert "models/mine/mean-pooling/speeches/seed-1" in project.run(*command, "--dry-run")


def test_every_system_trains_and_is_scored_on_it(encoders, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path / "mine", files_of(own_documents(), "brat"))
    values = yaml.safe_load((PROJECT / "config.yaml").read_text())
    one_of_each = {entry["system"]: name for name, entry in values["experiments"].items()}
    for entry in values["experiments"].values():
        entry |= {"epochs": [1]} if "epochs" in entry else {}
        entry |= {"frozen_layers": 1} if "frozen_layers" in entry else {}
        # The sample's PTC holds these articles too, so a transfer from it would be refused.
        entry |= {"corpora": ["mine"], "layers": None} if "layers" in entry else {}
        entry |= {"candidate_threshold": 1e-6} if "proposers" in entry else {}
        entry.pop("seeds", None)
    overlay = {
        "own_corpora": {"mine": {"folder": "mine", "format": "brat"}},
        "run_on": ["mine"],
        "only": list(one_of_each.values()),
        "seeds": [1],
        "local_sources": str(SAMPLE),
        "news": {"articles": 2},
        "encoders": dict.fromkeys(values["encoders"], encoders["bert"]) | {"t5": encoders["t5"]},
    }
    update_config(values, overlay)
    plan = Plan(read_config(values))
    for job in plan.jobs:
        if job.step != "track":
            execute(job.recipe)

    assert set(one_of_each) == set(SYSTEMS)
    scores = pd.read_csv("results/full/scores.csv").query("split == 'test'")
    assert set(scores.experiment) == set(one_of_each.values())
    assert set(scores.corpus) == {"mine"}
    assert "f1/Insult" in set(scores.metric)
