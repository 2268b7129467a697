"""Classify sentences by logistic regression on cached features or vectors.

With features alone, or a frozen encoder alone, there is one regression. With both there are two:
the first turns the features into one logit, and the second takes that logit beside the [CLS]
vector. Each chooses its penalty on validation data.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save
from sklearn.model_selection import GroupKFold

from propspan.core.document import Document, Prediction
from propspan.data.features.store import Matrix
from propspan.systems.logistic_regression import Settings
from propspan.systems.logistic_regression.regression import Regression
from propspan.systems.sentences import flag_sentences, flags_of
from propspan.training.record import Record
from propspan.training.run import Run


def train(output: Path, settings: Settings, run: Run) -> None:
    """Fit the one or two regressions, and write their weights and predictions to `output`."""
    corpus = run.corpus
    flags, validation_flags = (np.array(flags_of(s)) for s in (corpus.train, corpus.validation))

    def tuned(inputs: Matrix, validation_inputs: Matrix, trusted: int = 0) -> Regression:
        validation = validation_inputs, validation_flags
        return Regression.tune((inputs, flags), validation, settings.inverse_penalties, trusted)

    def stacked(documents: Sequence[Document]) -> Matrix:
        logits = layers["features"].logits(run.features(documents))
        return np.column_stack([logits, run.vectors(documents)])

    def predict(documents: Sequence[Document]) -> list[Prediction]:
        if "stack" in layers:
            probabilities = layers["stack"].probabilities(stacked(documents))
        else:
            probabilities = layers["features"].probabilities(columns(documents))
        return flag_sentences(documents, probabilities, settings.threshold)

    columns = run.features if settings.features else run.vectors
    layers = {"features": tuned(columns(corpus.train), columns(corpus.validation))}
    if settings.features and settings.frozen_encoder:
        logits = _cross_fitted_logits(run, settings.folds, layers["features"].inverse_penalty)
        inputs = np.column_stack([logits, run.vectors(corpus.train)])
        # Penalised like each of the vector's hundreds of columns, the logit would be drowned.
        layers["stack"] = tuned(inputs, stacked(corpus.validation), trusted=1)

    run.predict(output, 1, predict)
    weights = {f"{name}.weights": layer.weights for name, layer in layers.items()}
    biases = {f"{name}.bias": layer.bias for name, layer in layers.items()}
    (output / "model.safetensors").write_bytes(save(weights | biases))
    notes = {f"{name}_inverse_penalty": layer.inverse_penalty for name, layer in layers.items()}
    run.finish(output, Record(device="cpu, float32", notes=notes))


def _cross_fitted_logits(run: Run, folds: int, inverse_penalty: float) -> Matrix:
    """Give each training sentence's logit from a regression that did not see its article.

    Logits on seen sentences are too good, and the second regression would trust them too far.
    """
    documents = run.corpus.train
    features, flags = run.features(documents), np.array(flags_of(documents))
    articles = [document.id for document in documents for _ in document.sentences]
    splitter = GroupKFold(min(folds, len(documents)), shuffle=True, random_state=run.seed)
    logits = np.empty(len(flags), np.float32)
    for seen, unseen in splitter.split(features, groups=articles):
        regression = Regression.fit(features[seen], flags[seen], inverse_penalty)
        logits[unseen] = regression.logits(features[unseen])
    return logits
