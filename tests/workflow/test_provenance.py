from huggingface_hub import constants

from propspan.workflow.provenance import encoder_commits


def test_a_name_is_recorded_with_the_commit_that_it_led_to(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    cached, commits = tmp_path / "models--some--encoder", {"main": "a" * 40, "v1": "b" * 40}
    (cached / "refs").mkdir(parents=True)
    for branch, commit in commits.items():
        (cached / "refs" / branch).write_text(commit)
        (cached / "snapshots" / commit).mkdir(parents=True)
        (cached / "snapshots" / commit / "config.json").write_text("{}")
    assert encoder_commits(["some/encoder", str(tmp_path)]) == {"some/encoder": commits["main"]}
    assert encoder_commits(["some/encoder@v1"]) == {"some/encoder": commits["v1"]}
