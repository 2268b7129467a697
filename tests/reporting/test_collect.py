"""A results folder of format 1 opens as it is, and moves to the ledger whole."""

import gzip
import json

import pandas as pd
import pytest

from propspan.core.errors import UserError
from propspan.reporting.collect import collect
from propspan.reporting.ledger import RunName, ledger_path, recorded_runs
from propspan.reporting.results import Results
from propspan.reporting.showing import is_current

SCORES = """experiment,corpus,task,split,seed,epoch,metric,value
a,ptc,si,validation,1,1,f1,0.5
a,ptc,si,dev,1,1,f1,0.25
a,ptc,si,validation,1,2,f1,0.4
a,ptc,si,dev,1,2,f1,0.3
b,ptc,si,validation,1,1,f1,0.5
b,ptc,si,dev,1,1,f1,0.125
"""
DROPPED = "corpus,split,article,copies_split,copies_article,similarity\nptc,train,007,dev,8,0.9\n"
IDENTITIES = {
    "a/ptc/seed-1": {"settings": {"encoder": "x/y@abc", "new": None}, "definition": "of a"},
    "b/ptc/seed-1": {"settings": {"encoder": "x/y"}, "definition": "of b"},
}


@pytest.fixture
def results(tmp_path):
    (folder := tmp_path / "results").mkdir()
    names = [{"experiment": name, "corpus": "ptc", "seed": 1} for name in "ab"]
    settings = [{"encoder": "x/y", "revision": "abc"}, {"encoder": "x/y", "revision": None}]
    runs = [name | {"settings": own} for name, own in zip(names, settings, strict=True)]
    tally = names[0] | {"task": "si", "epoch": 1, "articles": {"8": [[1, 1, 2, 8], {}]}}
    (folder / "runs.jsonl").write_text("".join(f"{json.dumps(run)}\n" for run in runs))
    (folder / "tallies.jsonl.gz").write_bytes(gzip.compress(json.dumps(tally).encode()))
    (folder / "scores.csv").write_text(SCORES)
    (folder / "dropped.csv").write_text(DROPPED)
    (folder / "departures.json").write_text('["Small."]')
    return folder


def test_every_score_tally_and_dropped_article_moves(results):
    before = Results(results)
    tallies, best = before.tallies, before.best
    assert list(tallies) == [("a", "ptc", "si")]
    collect(results, results, IDENTITIES, [], [], ["Small."])
    assert (results / "scores.csv").read_text() == SCORES
    assert (results / "dropped.csv").read_text() == DROPPED
    assert not (results / "tallies.jsonl.gz").exists()
    assert Results(results).tallies == tallies
    pd.testing.assert_frame_equal(Results(results).best, best)


def test_a_run_with_other_settings_is_kept_but_not_shown(results):
    identities = IDENTITIES | {"b/ptc/seed-1": {"settings": {"encoder": "z"}, "definition": "z"}}
    collect(results, results, identities, [], [], ["Small."])
    assert [run["experiment"] for run in Results(results).runs] == ["a"]
    assert Results(results).unfinished == [("b", "ptc", "1")]
    assert [name.experiment for name in recorded_runs(results)] == ["a", "b"]


def test_a_missing_run_stays_missing_while_the_config_has_it(results):
    collect(results, results, IDENTITIES, ["c/ptc/seed-1", "d/ptc/seed-1"], [], ["Small."])
    collect(results, results, IDENTITIES, [], ["c/ptc/seed-1", "e/ptc/seed-1"], ["Small."])
    assert Results(results).unfinished == [("c", "ptc", "1")]


def test_a_changed_default_of_an_earlier_run_outdates_it(results):
    def behind(batch_size):
        earlier = {"earlier_settings": {"teacher/ptc/seed-1": {"batch_size": batch_size}}}
        return IDENTITIES | {"b/ptc/seed-1": IDENTITIES["b/ptc/seed-1"] | earlier}

    collect(results, results, behind(16), [], [], ["Small."])
    assert Results(results).unfinished == []
    collect(results, results, behind(32), [], [], ["Small."])
    assert Results(results).unfinished == [("b", "ptc", "1")]


def test_an_analysis_of_other_settings_or_another_epoch_is_not_current(results):
    (folder := results / "errors/a/ptc").mkdir(parents=True)
    (folder / "subject.txt").write_text("these\n")
    (folder / "epochs.json").write_text('{"si": 1}')
    assert is_current(folder, "these", Results(results))
    assert not is_current(folder, "others", Results(results))
    (folder / "epochs.json").write_text('{"si": 2}')
    assert not is_current(folder, "these", Results(results))


def test_a_damaged_entry_is_named(results):
    collect(results, results, IDENTITIES, [], [], ["Small."])
    ledger_path(results, RunName("b", "ptc", 1)).write_bytes(b"<<<<<<<")
    with pytest.raises(UserError, match=r"seed-1\.json\.gz is damaged"):
        collect(results, results, IDENTITIES, [], [], ["Small."])
