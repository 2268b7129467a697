import numpy as np
import pytest
import torch
from safetensors.numpy import load_file
from support.runs import last_predictions, memorising_run

from propspan.nn.device import Device
from propspan.nn.weights import load_weights
from propspan.systems import frozen_linear, logistic_regression, sentence_classifier
from propspan.systems.frozen_linear import model as frozen_model
from propspan.systems.logistic_regression import model as regression_model
from propspan.systems.logistic_regression.regression import Regression
from propspan.systems.sentence_classifier import model as classifier_model
from propspan.systems.sentences import flags_of


@pytest.fixture
def run(tmp_path):
    return memorising_run(tmp_path / "corpus")


def reloaded_predictions(system, run, folder):
    load_weights(system, folder)
    device = Device.best()
    with torch.no_grad(), device.autocast():
        return system.to(device.type).eval().predict(run.corpus.validation)


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_sentence_classifier_overfits_and_reloads(encoders, run, tmp_path, kind):
    settings = sentence_classifier.Settings(
        encoder=encoders[kind], epochs=[25], learning_rate=3e-3, batch_size=8
    )
    classifier_model.train(tmp_path, settings, run)
    predictions = last_predictions(tmp_path)
    assert flags_of(predictions) == flags_of(run.corpus.train)
    system = classifier_model.SentenceClassifier(settings)
    assert reloaded_predictions(system, run, tmp_path) == predictions


def test_the_frozen_baseline_overfits_and_reloads(run, tmp_path):
    settings = frozen_linear.Settings(frozen_encoder="any", epochs=[20], learning_rate=0.05)
    frozen_model.train(tmp_path, settings, run)
    predictions = last_predictions(tmp_path)
    assert flags_of(predictions) == flags_of(run.corpus.train)
    system = frozen_model.FrozenLinear(settings, run)
    assert reloaded_predictions(system, run, tmp_path) == predictions


@pytest.mark.parametrize("frozen_encoder", [None, "any"])
def test_logistic_regression_overfits_and_its_weights_give_its_predictions(
    run, tmp_path, frozen_encoder
):
    settings = logistic_regression.Settings(features=["any"], frozen_encoder=frozen_encoder)
    regression_model.train(tmp_path, settings, run)
    predictions, documents = last_predictions(tmp_path), run.corpus.train
    assert flags_of(predictions) == flags_of(documents)

    saved = load_file(tmp_path / "model.safetensors")
    logits = run.features(documents) @ saved["features.weights"] + saved["features.bias"]
    if frozen_encoder:
        stacked = np.column_stack([logits, run.vectors(documents)])
        logits = stacked @ saved["stack.weights"] + saved["stack.bias"]
    confidences = [s.confidence for prediction in predictions for s in prediction.sentences]
    np.testing.assert_allclose(confidences, 1 / (1 + np.exp(-logits)), rtol=1e-4)


def test_validation_data_chooses_the_penalty():
    random = np.random.default_rng(0)
    train, validation = (random.normal(size=(200, 50)).astype(np.float32) for _ in range(2))
    coin = random.random(200) < 0.5
    on_noise = Regression.tune((train, coin), (validation, coin), [1e-3, 1e-1, 10])
    on_signal = Regression.tune(
        (train, train[:, 0] > 0), (validation, validation[:, 0] > 0), [1e-3, 1e-1]
    )
    assert (on_noise.inverse_penalty, on_signal.inverse_penalty) == (1e-3, 1e-1)
