"""`score` and `compare` on the files that the workflow writes for a run."""

import json
from pathlib import Path

import pytest

from propspan.cli.main import main
from propspan.core.document import Span
from propspan.labels import write_sentence_labels, write_spans

SPAN = Span(0, 10, "Insult")
# Only three of the twelve articles have a span.
GOLD = {f"post {number}": [SPAN] * (number < 3) for number in range(12)}


def write_run(folder, predicted, gold=GOLD, split="validation"):
    Path(folder).mkdir(exist_ok=True)
    for name, spans in (f"{split}-gold", gold), (f"{split}-epoch-2", predicted):
        for task in "si", "flc":
            write_spans(Path(folder, f"{name}.{task}.tsv"), spans, techniques=task != "si")
        labels = {id: {1: bool(spans.get(id))} for id in gold}
        write_sentence_labels(Path(folder, f"{name}.slc.tsv"), labels)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_run("a", GOLD)
    write_run("a", {"other": [SPAN]}, {"other": [SPAN]}, "dev")
    write_run("b", {"post 0": [SPAN], "post 7": [Span(0, 10, "Irony")]})
    return lambda line: (main([*line.split(), "--json"]), *capsys.readouterr())


@pytest.mark.parametrize("task", ["si", "flc", "slc"])
@pytest.mark.parametrize("gold", ["a", "b", "a/validation-gold.{}.tsv"])
def test_articles_without_spans_count(run, task, gold):
    file = f"validation-epoch-2.{task}.tsv"
    status, out, err = run(f"compare {task} a/{file} b/{file} {gold.format(task)}")
    assert (status, err) == (0, "")
    assert [json.loads(out)["f1"][side] for side in ("first", "second")] == pytest.approx([1, 0.4])


def test_a_run_that_marks_only_articles_without_spans_scores_zero(run):
    write_run("c", {"post 7": [SPAN]})
    status, out, err = run("score si c/validation-epoch-2.si.tsv c")
    assert (status, json.loads(out)["f1"], err) == (0, 0, "")


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("a/dev-epoch-2.si.tsv", "are for different splits"),
        ("fewer/validation-epoch-2.si.tsv", "is for other articles than a/validation-gold.si.tsv"),
    ],
)
def test_predictions_for_other_articles_are_refused(run, second, message):
    write_run("fewer", {"post 0": [SPAN]}, {"post 0": [SPAN]})
    status, _, err = run(f"compare si a/validation-epoch-2.si.tsv {second} a")
    assert status == 1 and message in err
