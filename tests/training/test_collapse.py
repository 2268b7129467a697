import pytest
import torch
from support.runs import memorising_run

from propspan.core.errors import UserError
from propspan.systems import text_to_text
from propspan.systems.sentence_classifier import Settings
from propspan.systems.sentence_classifier.model import SentenceClassifier
from propspan.systems.text_to_text.model import TextToText
from propspan.training import collapse
from propspan.training.collapse import LEAST_SPREAD, CollapseWatch, spread_of_vectors
from propspan.training.loop import fit


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(collapse, "STEPS_BETWEEN_LOOKS", 2)
    monkeypatch.setattr(collapse, "STEPS_TO_BE_SURE", 10)
    return memorising_run(tmp_path / "corpus")


@pytest.fixture
def train(encoders, run, tmp_path):
    def train(learning_rate, name="run"):
        settings = Settings(encoder=encoders["bert"], epochs=[15], learning_rate=learning_rate)
        (tmp_path / name).mkdir()
        fit(lambda: SentenceClassifier(settings), settings, run, tmp_path / name)
        return (tmp_path / name / "model.safetensors").read_bytes()

    return train


def test_a_rate_that_wrecks_the_encoder_stops_the_run(train, tmp_path):
    with pytest.raises(UserError, match=r"collapsed at step .* Lower `learning_rate`"):
        train(0.3)
    assert not (tmp_path / "run" / "record.json").exists()


@pytest.mark.parametrize("learning_rate", [3e-3, 1e-9], ids=["healthy", "too slow to learn"])
def test_another_run_ends_as_if_unwatched(train, monkeypatch, learning_rate):
    watched = train(learning_rate)
    monkeypatch.setattr(collapse, "STEPS_BETWEEN_LOOKS", 10**9)
    assert watched == train(learning_rate, "unwatched")


def test_one_batch_with_distinct_vectors_clears_the_suspicion(run, monkeypatch):
    spreads = iter([0] * 9 + [0.5] + [0] * 10)
    monkeypatch.setattr(collapse, "spread_of_vectors", lambda *_: next(spreads))
    watch = CollapseWatch(system=None)
    assert [step for step in range(21) if watch.sees_collapse([], step)] == [20]


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlnet", "t5"])
def test_every_kind_of_encoder_is_seen_into(encoders, run, kind):
    options = {"encoder": encoders[kind], "epochs": [1], "learning_rate": 1}
    if kind == "t5":
        system = TextToText(text_to_text.Settings(**options), run)
    else:
        system = SentenceClassifier(Settings(**options))
    batch = system.examples(run.corpus.train)[:8]
    assert spread_of_vectors(system, batch) > 10 * LEAST_SPREAD
    with torch.no_grad():
        for parameter in system.parameters():
            parameter.copy_(parameter[:1].clone() if parameter.dim() > 1 else 1)
    assert spread_of_vectors(system, batch) < LEAST_SPREAD


def test_a_batch_of_one_sentence_does_not_look_collapsed(encoders, run):
    system = SentenceClassifier(Settings(encoder=encoders["bert"], epochs=[1], learning_rate=1))
    assert spread_of_vectors(system, system.examples(run.corpus.train)[:1]) > 10 * LEAST_SPREAD
