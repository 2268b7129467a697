"""Each neural system overfits a few articles, is saved, is reloaded, and predicts the same."""

from importlib import import_module

import pytest
from support.runs import last_predictions, memorising_run

from propspan.scoring.metrics import score_flc, score_tc
from propspan.systems.sentences import flags_of
from propspan.training.reloading import predict_with_saved
from propspan.workflow.config import SYSTEMS

FEATURES = {"features": ["any"]}
CASES = [
    ("sentence_classifier", {"encoder": "bert"}),
    ("sentence_classifier", {"encoder": "xlnet"}),
    ("linear_neuron", {"encoder": "bert", "threshold": 0.3, "dropout": 0}),
    ("text_to_text", {"encoder": "t5", "epochs": [120]}),
    ("frozen_linear", {"frozen_encoder": "any", "learning_rate": 0.05}),
    ("featured_bilstm", {"frozen_encoder": "any", "hidden": 8, **FEATURES}),
    ("multi_granularity", {"encoder": "bert", "gate": "relu"}),
    ("multi_granularity", {"encoder": "bert", "gate": "sigmoid", **FEATURES}),
    ("token_classifier", {"encoder": "roberta"}),
    ("token_classifier", {"encoder": "xlnet", "max_length": 16}),
    (
        "token_classifier",
        {"encoder": "bert", "continuation_label": True, "sampling_weights": [0.4, 1.4]},
    ),
    ("crf_tagger", {"encoder": "bert", "oversampling": 2, "max_length": 16}),
    ("crf_tagger", {"encoder": "roberta", **FEATURES}),
    ("sentence_span", {"encoder": "bert", "alpha": 0.1}),
    ("sentence_span", {"encoder": "roberta", "alpha": 0.5, "hidden": 8, **FEATURES}),
    ("span_marker", {"encoder": "roberta", "reweight": True, "max_length": 24, "epochs": [150]}),
    ("span_marker", {"encoder": "bert", "pooling": "span_cls", "max_length": 24, "epochs": [60]}),
]


def test_no_system_is_without_such_a_test():
    tested_elsewhere = {
        "logistic_regression",
        "detector",
        "average",
        "span_enumeration",
        "span_technique",
        "transfer",
        "mark_everything",
    }
    assert {system for system, _ in CASES} | tested_elsewhere == set(SYSTEMS)


@pytest.mark.parametrize(("system", "options"), CASES, ids=lambda value: str(value)[:60])
def test_it_overfits_and_reloads(encoders, tmp_path, monkeypatch, system, options):
    options = {"epochs": [30], "learning_rate": 3e-3, "batch_size": 8} | options
    if "encoder" in options:
        options["encoder"] = encoders[options["encoder"]]
    settings = import_module(f"propspan.systems.{system}").Settings(**options)
    run = memorising_run(tmp_path / "corpus")
    if "features" not in options:
        run.feature_files = []
    model = import_module(f"propspan.systems.{system}.model")
    model.train(tmp_path, settings, run)

    documents, predictions = run.corpus.train, last_predictions(tmp_path)
    gold = {document.id: document.spans for document in documents}
    first = predictions[0]
    assert (first.sentences, first.spans, first.classified) != (None, None, None)
    if first.sentences is not None:
        assert flags_of(predictions) == flags_of(documents)
    if first.spans is not None:
        # One gold span lies inside another, and one crosses a line, which no tagger can match.
        assert score_flc({p.id: p.spans for p in predictions}, gold).official.f1 > 0.9
    if first.classified is not None:
        assert score_tc({p.id: p.classified for p in predictions}, gold).official.f1 == 1

    built = []
    monkeypatch.setattr(model, "fit", lambda build, *_: built.append(build()))
    model.train(tmp_path, settings, run)
    assert predict_with_saved(built[0], tmp_path, documents) == predictions
