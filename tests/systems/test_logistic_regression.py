import numpy as np
import pytest
from safetensors.numpy import load_file
from support.runs import last_predictions, memorising_run

from propspan.systems import logistic_regression
from propspan.systems.logistic_regression import model as regression_model
from propspan.systems.logistic_regression.regression import Regression
from propspan.systems.sentences import flags_of


@pytest.fixture
def run(tmp_path):
    return memorising_run(tmp_path / "corpus")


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


def test_without_features_it_learns_from_the_encoder_s_vectors(run, tmp_path):
    settings = logistic_regression.Settings(features=[], frozen_encoder="any")
    regression_model.train(tmp_path, settings, run.model_copy(update={"feature_files": []}))
    assert flags_of(last_predictions(tmp_path)) == flags_of(run.corpus.train)


def test_a_trusted_column_keeps_its_weight_under_a_strong_penalty():
    random = np.random.default_rng(0)
    logits = random.normal(size=(2000, 1)).astype(np.float32)
    flags = random.random(2000) < 1 / (1 + np.exp(-logits[:, 0]))
    assert Regression.fit(logits, flags, 3e-4).weights[0] < 0.2
    assert Regression.fit(logits, flags, 3e-4, trusted=1).weights[0] == pytest.approx(1, abs=0.1)


def test_validation_data_chooses_the_penalty():
    random = np.random.default_rng(0)
    train, validation = (random.normal(size=(200, 50)).astype(np.float32) for _ in range(2))
    coin = random.random(200) < 0.5
    on_noise = Regression.tune((train, coin), (validation, coin), [1e-3, 1e-1, 10])
    on_signal = Regression.tune(
        (train, train[:, 0] > 0), (validation, validation[:, 0] > 0), [1e-3, 1e-1]
    )
    assert (on_noise.inverse_penalty, on_signal.inverse_penalty) == (1e-3, 1e-1)
