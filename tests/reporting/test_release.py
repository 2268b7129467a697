"""Packing a detector, and what its card may claim."""

import json
import shutil

import pytest
from support import SAMPLE
from support.runs import last_predictions

from propspan import UserError
from propspan.detector.manifest import Manifest
from propspan.reporting.evaluate import answers_of, score_answer
from propspan.reporting.release.packing import pack
from propspan.reporting.release.probes import probe
from propspan.training.record import Record, seen_by


@pytest.fixture
def run(overfitted, tmp_path):
    folder = shutil.copytree(overfitted.folder, tmp_path / "run")
    manifest = Manifest.load(folder)
    pinned = manifest.architecture.model_copy(update={"revision": "abc"})
    manifest.model_copy(update={"architecture": pinned}).save(folder)
    return folder


def card_of(overfitted, run, tmp_path, corpus, split, **changes):
    gold = overfitted.run.corpus
    rows = [
        {"task": task, "split": name, "epoch": 120, "metric": metric, "value": value}
        for task, answer in answers_of(last_predictions(run), gold.validation).items()
        for metric, value in score_answer(task, answer, gold.validation, gold).as_metrics().items()
        for name in ("validation", split)
    ]
    summary = {"experiment": "detector", "corpus": corpus, "commit": "0" * 40}
    settings = overfitted.settings.model_dump() | changes
    summary |= {"settings": settings, "notes": Record.load(run).notes}
    (tmp_path / "scores.json").write_text(json.dumps(rows))
    (tmp_path / "run.json").write_text(json.dumps(summary))
    probe(tmp_path, overfitted.folder, SAMPLE / "gum")
    pack(tmp_path, "tiny", run, tmp_path, tmp_path, [], "nine articles")
    return (tmp_path / "README.md").read_text("utf-8")


def test_a_card_gives_three_span_measures_calibration_groups_and_genres(overfitted, run, tmp_path):
    card = card_of(overfitted, run, tmp_path, "ptc", "dev")
    for part in (
        "PTC corpus",
        "IoU over 0.5 |",
        "by character |",
        " of 48 | ",
        "| Textbook | 16 |",
    ):
        assert part in card
    assert "| Techniques of given spans (TC) | 100.0 | 100.0 | 100.0 | 100.0 |" in card
    assert "not measured" not in card
    assert "Other languages" not in card
    assert "model-labelled" not in card
    assert "floor" not in card
    assert seen_by(tmp_path) == Record.load(run).trained_on != {}
    assert Manifest.load(tmp_path) == Manifest.load(run)


def test_a_card_owns_up_to_a_floor_and_to_swapped_groups(overfitted, run, tmp_path):
    tuning = {"least_threshold": 0.3}
    card = card_of(overfitted, run, tmp_path, "ptc", "dev", tuning=tuning, swapped_share=0.5)
    assert "not allowed under 0.3" in card
    assert "were swapped" in card


def test_the_card_of_another_corpus_does_not_claim_ptc(overfitted, run, tmp_path):
    card = card_of(overfitted, run, tmp_path, "ours", "test")
    assert "`ours`" in card
    assert "F1, test" in card
    assert "PTC" not in card


def test_a_student_s_card_names_its_teachers_and_their_texts(overfitted, run, tmp_path):
    card = card_of(overfitted, run, tmp_path, "ptc", "dev", teachers=["a", "b"], sober_prose=True)
    assert "what `a` and `b` said of unlabelled news: nine articles." in card
    assert "biographies" in card


def test_an_encoder_without_a_revision_is_not_released(overfitted, tmp_path):
    with pytest.raises(UserError, match="pins no `revision`"):
        pack(tmp_path, "tiny", overfitted.folder, tmp_path, tmp_path, [], "")
    assert not list(tmp_path.iterdir())
