import pytest
import torch
from support.runs import memorising_run

from propspan.core.errors import UserError
from propspan.nn.device import Device
from propspan.systems import crf_tagger
from propspan.systems.crf_tagger.model import CRFTagger
from propspan.systems.sentence_classifier import Settings
from propspan.systems.sentence_classifier.model import SentenceClassifier
from propspan.training import checkpoint
from propspan.training.loop import fit, share_of_peak_rate
from propspan.training.record import Record, read_predictions
from propspan.training.settings import LoopSettings


@pytest.fixture
def train(encoders, tmp_path):
    """Train into a folder, and give the number of steps taken."""
    settings = Settings(
        encoder=encoders["bert"], epochs=[1, 3], learning_rate=1e-3, batch_size=8, schedule="linear"
    )

    def train(name, seed=1, stop_after=None, factor=1.0):
        steps = 0

        class Watched(SentenceClassifier):
            def loss(self, batch):
                nonlocal steps
                if steps == stop_after:
                    raise KeyboardInterrupt
                steps += 1
                return super().loss(batch) * factor

        (tmp_path / name).mkdir(exist_ok=True)
        run = memorising_run(tmp_path / "corpus", seed=seed)
        fit(lambda: Watched(settings), settings, run, tmp_path / name)
        return steps

    return train


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_a_run_holds_weights_a_record_and_predictions_for_the_listed_epochs(train, tmp_path):
    steps = train("run")
    assert [epoch for epoch, _ in read_predictions(tmp_path / "run", "dev")] == [1, 3]
    assert {path.name for path in (tmp_path / "run").iterdir()} == {
        "model.safetensors",
        "predictions",
        "record.json",
    }
    record = Record.load(tmp_path / "run")
    assert (record.losses[-1][0], len(record.trained_on)) == (steps, 3)


def test_the_seed_alone_decides_the_result(train, tmp_path):
    train("first"), train("again"), train("other", seed=2)
    assert contents(tmp_path / "first") == contents(tmp_path / "again")
    assert contents(tmp_path / "first") != contents(tmp_path / "other")


@pytest.mark.parametrize("share", [1 / 3, 1 / 2], ids=["between epochs", "within an epoch"])
def test_a_resumed_run_ends_as_an_unbroken_one(train, tmp_path, monkeypatch, share):
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_CHECKPOINTS", 0)
    steps = train("unbroken")
    done = round(share * steps)
    with pytest.raises(KeyboardInterrupt):
        train("resumed", stop_after=done)
    assert train("resumed") == steps - done
    assert contents(tmp_path / "resumed") == contents(tmp_path / "unbroken")


def test_a_loss_that_is_not_a_number_stops_the_run(train):
    with pytest.raises(UserError, match="the loss is nan at step 1"):
        train("run", factor=float("nan"))


def test_it_trains_without_half_precision(train, tmp_path, monkeypatch):
    monkeypatch.setattr(Device, "best", lambda: Device("cpu", torch.float32))
    train("run")
    assert Record.load(tmp_path / "run").device == "cpu, float32"


def test_the_linear_schedule_warms_up_and_decays():
    settings = LoopSettings(epochs=[1], learning_rate=1, schedule="linear", warmup_share=1 / 3)
    assert [share_of_peak_rate(step, 6, settings) for step in range(6)] == [
        0.5, 1, 1, 0.75, 0.5, 0.25,
    ]  # fmt: skip


def test_patience_ends_a_run_whose_validation_loss_has_stopped_falling(encoders, tmp_path):
    class Worsening(SentenceClassifier):
        epoch = 0

        def report(self, run, output, epoch):
            self.epoch = epoch
            super().report(run, output, epoch)

        def loss(self, batch):
            return super().loss(batch) if self.training else torch.tensor(abs(self.epoch - 2.0))

    settings = Settings(
        encoder=encoders["bert"], epochs=range(1, 10), learning_rate=1e-3, patience=3
    )
    fit(lambda: Worsening(settings), settings, memorising_run(tmp_path / "corpus"), tmp_path)
    assert [epoch for epoch, _ in read_predictions(tmp_path, "dev")] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(("head_rate", "expected"), [(None, 1e-4), (1e-2, 1e-2)])
def test_new_layers_can_have_a_rate_of_their_own(encoders, tmp_path, head_rate, expected):
    settings = crf_tagger.Settings(
        encoder=encoders["bert"],
        epochs=[1],
        batch_size=1000,
        weight_decay=0,
        learning_rate=1e-4,
        head_learning_rate=head_rate,
    )
    run = memorising_run(tmp_path / "corpus")
    model = CRFTagger(settings, run)
    before = {name: value.clone() for name, value in model.named_parameters()}
    fit(lambda: model, settings, run, tmp_path)

    # Adam's first step moves a weight by the learning rate.
    moved = {n: (p.cpu() - before[n]).abs().max().item() for n, p in model.named_parameters()}
    for name in "head.weight", "crf.crf.transitions", "feature_head.weight":
        assert moved[name] == pytest.approx(expected, rel=0.01)
    in_encoder = [distance for name, distance in moved.items() if name.startswith("encoder.")]
    assert max(in_encoder) == pytest.approx(1e-4, rel=0.01)
