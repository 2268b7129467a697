import json
import subprocess
import sys
from pathlib import Path

import pytest

from propspan.cli.main import main

# Both corpora's layouts in one: every task's labels, and an article (3) without spans.
FOLDER = {
    "article1.txt": "text",
    "article1.task1-SI.labels": "1 0 10",
    "article1.task2-TC.labels": "1 Doubt 0 10",
    "article2.txt": "text",
    "article2.labels.tsv": "2 Slogans 0 10",
    "article3.txt": "text",
    "article3.labels.tsv": "",
    "test.task-SLC.labels": "1 1 propaganda\n2 1 propaganda",
    "._article1.task1-SI.labels": "\0\5",
    "stray.tsv": "1 0 3",
}


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """Run the command on texts. A dictionary of texts is a gold folder."""
    monkeypatch.chdir(tmp_path)

    def run(task, predictions, gold, *options):
        Path("mine.tsv").write_text(predictions)
        if isinstance(gold, dict):
            Path("gold").mkdir()
            for name, text in gold.items():
                Path("gold", name).write_text(text)
        else:
            Path("gold").write_text(gold)
        return main(["score", task, "mine.tsv", "gold", *options]), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("task", "predictions", "gold", "precision", "recall"),
    [
        ("si", "1 0 5\n3 0 5", FOLDER, 1 / 2, 1 / 4),
        ("si", "3 0 5", FOLDER, 0, 0),
        ("flc", "1 Doubt 0 5", FOLDER, 1, 1 / 4),
        ("tc", "2 Doubt 0 10\n1 Doubt 0 10", FOLDER, 1 / 2, 1 / 2),
        ("slc", "1 1 propaganda\n2 1 non-propaganda", FOLDER, 1, 1 / 2),
        ("si", "1 0 5", {"si.labels": "1 0 10", "tc.labels": "1 Doubt 0 20"}, 1, 1 / 2),
        ("si", "1 Anything 0 5", "1 Doubt 0 10", 1, 1 / 2),
        ("tc", "1 IRONY 0 5\n1 Doubt 7 9", "1 Irony 0 5\n1 irony 7 9", 1 / 2, 1 / 2),
    ],
)
def test_json_holds_the_official_metric(score, task, predictions, gold, precision, recall):
    status, out, err = score(task, predictions, gold, "--json")
    metrics = json.loads(out)
    assert (status, err, metrics["precision"], metrics["recall"]) == (0, "", precision, recall)


@pytest.mark.parametrize(
    ("predictions", "precision", "warning"),
    [
        ("1 0 5\n9 0 5", 0.5, "mine.tsv:2: the gold has no rows for article '9'"),
        ("", 0, "mine.tsv: the predictions have no rows"),
    ],
)
def test_what_is_allowed_but_suspect_scores_with_a_warning(score, predictions, precision, warning):
    status, out, err = score("si", predictions, "1 0 5", "--json")
    assert (status, json.loads(out)["precision"]) == (0, precision)
    assert warning in err


@pytest.mark.parametrize(
    ("task", "predictions", "gold", "message"),
    [
        ("si", "article1 0 5", "1 0 5", "mine.tsv:1: no article id in common"),
        ("si", "1 0 5\n9 0 5", FOLDER, "mine.tsv:2: article '9' is not in gold"),
        ("tc", "1 Doubt 0 5\n9 Doubt 0 5", "1 Doubt 0 5", "mine.tsv:2: article '9' is not in"),
        ("si", "1 0 5", "", "gold: the gold has no rows"),
        ("si", "1 0 5", "1 5 0", "gold:1: the end (0) must be"),
        ("flc", "1 0 5", "1 Doubt 0 5", "mine.tsv:1: no technique"),
        ("tc", "1 Doubt 0 5", "1 ? 0 5", "gold:1: no technique"),
        ("tc", "1 Dout 0 5", "1 Irony 0 5", ":1: unknown technique 'Dout'; did you mean Doubt?"),
        ("tc", "1 Doubt 0 10", FOLDER, "missing: span 0-10 of article 2"),
        ("slc", "1 1 propaganda", FOLDER, "missing: line 1 of article 2"),
        ("slc", "1 1 propaganda", {"si.labels": "1 0 5"}, "holds sentence labels"),
        ("si", "1 0 5", {"dev.labels": "1 0 5", "train.labels": "2 0 5"}, "dev.labels or train"),
        ("si", "1 0 5", FOLDER | {"all.labels": "1 0 10"}, "all.labels or article1.task1-SI"),
        ("si", "1 0 5", FOLDER | {"article1.old.labels": "1 0 9"}, "article1.old.labels or"),
        ("flc", "1 Doubt 0 5", FOLDER | {"article4.labels": "4 0 5"}, "article 4 has label files"),
    ],
)
def test_a_refusal_names_its_cause_and_fails(score, task, predictions, gold, message):
    status, out, err = score(task, predictions, gold)
    assert (status, out) == (1, "")
    assert message in err


def test_predictions_in_the_gold_folder_are_not_their_own_gold(tmp_path, capsys):
    predictions = tmp_path / "mine.labels"
    predictions.write_text("1 0 5")
    (tmp_path / "gold.labels").write_text("1 Doubt 0 10")
    main(["score", "si", str(predictions), str(tmp_path), "--json"])
    assert json.loads(capsys.readouterr().out)["recall"] == 0.5


def test_the_table_has_averages_and_classes(score):
    _, out, _ = score("flc", "1 Doubt 0 5", FOLDER)
    assert out.splitlines() == [
        "               Precision     Recall         F1  Predicted       Gold",
        "Official        1.000000   0.250000   0.400000          1          2",
        "Micro average   1.000000   0.250000   0.400000          1          2",
        "Macro average   0.500000   0.250000   0.333333",
        "",
        "Doubt           1.000000   0.500000   0.666667          1          1",
        "Slogans         0.000000   0.000000   0.000000          0          1",
    ]


@pytest.mark.parametrize(
    ("task", "rows"), [("tc", "1 \x1b[2J 0 5"), ("slc", "\x1b[2J 1 propaganda\n" * 2)]
)
def test_control_characters_are_shown_as_escapes(score, task, rows):
    _, out, err = score(task, rows, rows)
    assert "\x1b" not in out + err
    assert r"\x1b[2J" in out + err


def test_a_missing_file_fails_with_one_line(tmp_path):
    command = [sys.executable, "-m", "propspan", "score", "si", "absent.tsv", "gold"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == "propspan: absent.tsv: No such file or directory\n"


def test_scoring_imports_nothing_slow(tmp_path):
    (tmp_path / "rows").write_text("1 Doubt 0 5")
    command = [sys.executable, "-X", "importtime", "-m", "propspan", "score", "tc", "rows", "rows"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "propspan.scoring.metrics" in imported
    assert not imported & {"torch", "transformers", "numpy", "pandas", "pydantic"}
