import json

from support.project import STUDY, Project


def test_snapshots_are_compared_pushed_pulled_and_checked_out(project, tmp_path):
    weights = "models/sample/lr-m/nlp4if/seed-1/model.safetensors"
    project.edit("dvc.yaml", "study: cpu", "study: sample")
    project.edit("dvc.yaml", "studies/cpu.yaml", " ".join(STUDY[1:]))
    project.run("dvc", "remote", "add", "--default", "store", str(tmp_path / "remote"))
    project.run("dvc", "commit", "--force")
    project.commit()
    first_weights = (project.root / weights).read_bytes()

    project.configure(experiments={"lr-m": {"inverse_penalties": [100], "threshold": 0.01}})
    project.run("dvc", "repro")
    project.commit()
    assert (project.root / weights).read_bytes() != first_weights
    changes = json.loads(project.run("dvc", "metrics", "diff", "HEAD~", "HEAD", "--json"))
    changed = changes["results/sample/metrics.json"]
    assert changed
    assert all(name.startswith("lr-m.nlp4if.slc.") for name in changed)
    project.run("dvc", "push", "--all-commits")

    project.run("git", "clone", "--quiet", ".", str(tmp_path / "clone"))
    clone = Project(tmp_path / "clone")
    clone.run("dvc", "pull", "--all-commits")
    assert clone.pending() == set()

    clone.run("git", "checkout", "--quiet", "HEAD~")
    clone.run("dvc", "checkout")
    assert (clone.root / weights).read_bytes() == first_weights
    assert clone.pending() == set()
