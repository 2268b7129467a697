import json

import pytest
import yaml
from snakemake.utils import update_config
from support.own_corpora import files_of, own_documents

WEIGHTS = "models/sample/lr-m/nlp4if/seed-1/model.safetensors"


@pytest.fixture
def versioned(project, tmp_path):
    project.run("dvc", "remote", "add", "--default", "store", str(tmp_path / "remote"))
    project.run("dvc", "add", "data/sample", "models/sample")
    project.commit()
    project.run("dvc", "push")
    return project


def reproduce(project, study, **changes):
    """Take the manual's way, with a study file that stands for the tests' two."""
    values = yaml.safe_load(project.read("studies/sample.yaml"))
    update_config(values, yaml.safe_load(project.read("tiny.yaml")) | changes | {"study": study})
    project.write(f"studies/{study}.yaml", yaml.safe_dump(values))
    project.run("dvc", "repro", STUDY=study)
    project.commit()
    project.run("dvc", "push")


def test_snapshots_are_compared_pushed_pulled_and_checked_out(versioned, tmp_path):
    first_weights = (versioned.root / WEIGHTS).read_bytes()
    versioned.configure(experiments={"lr-m": {"inverse_penalties": [100], "threshold": 0.01}})
    reproduce(versioned, "sample")
    assert (versioned.root / WEIGHTS).read_bytes() != first_weights
    changes = json.loads(versioned.run("dvc", "metrics", "diff", "HEAD~", "HEAD", "--json"))
    changed = changes["results/sample/metrics.json"]
    assert changed
    assert all(name.startswith("lr-m.nlp4if.slc.") for name in changed)

    clone = versioned.clone(tmp_path / "clone")
    clone.run("dvc", "pull")
    assert clone.pending() == {"tracked"}

    clone.git("checkout", "--quiet", "HEAD~")
    clone.run("dvc", "pull")
    assert (clone.root / WEIGHTS).read_bytes() == first_weights
    assert clone.pending() == {"tracked"}


def test_another_clone_s_study_merges_and_its_own_text_stays_behind(
    versioned, overfitted, tmp_path
):
    other, secret = versioned.clone(tmp_path / "other"), "Zanzibar"
    rows = files_of(own_documents(), "jsonl")["all.jsonl"]
    other.write("speeches/all.jsonl", rows + json.dumps({"id": "x", "text": secret, "spans": []}))
    for stray in ("data/articles.jsonl", "results/found.jsonl", "studies/texts/a.txt"):
        other.write(stray, secret)
    other.write("articles/one.txt", f"The {secret} files. These traitors lie.")
    reproduce(
        other,
        "mine",
        own_corpora={"speeches": {"folder": "speeches", "format": "jsonl"}},
        run_on=["speeches"],
        only=["lr-m"],
        listings={"vorakitphan-3": {"experiment": "lr-m", "corpus": "speeches"}},
        collections={
            "archive": {"inputs": ["articles"], "model": str(overfitted.folder), "shards": 1}
        },
    )
    other.run("snakemake", "detection", "--configfile", "studies/mine.yaml")
    assert secret in other.read("data/mine/detections/archive/detections.jsonl")
    other.run("dvc", "add", "data/mine")
    assert other.git("status", "--porcelain") == ""

    versioned.write("docs/note.md", "This clone has moved on too.")
    versioned.commit()
    versioned.git("pull", "--no-rebase", "--no-edit", "--quiet", str(other.root))
    versioned.run("dvc", "pull")
    assert (versioned.root / "models/mine/lr-m/speeches/seed-1/model.safetensors").exists()
    assert versioned.pending() == set()
    assert len(json.loads(versioned.run("dvc", "metrics", "show", "--json"))[""]["data"]) == 2
    assert not (versioned.root / "data/mine/listings").exists()
    arrived = [*versioned.root.rglob("*"), *(tmp_path / "remote").rglob("*")]
    assert not [p for p in arrived if p.is_file() and secret.encode() in p.read_bytes()]
