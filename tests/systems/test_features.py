"""Features must not disturb a model before it has learned anything from them."""

from importlib import import_module

import numpy as np
import pytest
import torch
from support.runs import memorising_run

from propspan.nn.feature_layers import FeatureLogits, Standardise


@pytest.mark.parametrize(
    ("system", "name"), [("crf_tagger", "CRFTagger"), ("multi_granularity", "MultiGranularity")]
)
def test_a_tagger_starts_the_same_with_features_and_learns_from_them(
    encoders, tmp_path, system, name
):
    package = f"propspan.systems.{system}"
    settings = import_module(package).Settings(
        encoder=encoders["bert"], epochs=[1], learning_rate=1
    )
    featured = memorising_run(tmp_path)
    losses = []
    for run in featured.model_copy(update={"feature_files": []}), featured:
        torch.manual_seed(0)
        model = getattr(import_module(f"{package}.model"), name)(settings, run)
        losses.append(model.loss(model.examples(run.corpus.train)))
    assert losses[0] == losses[1]
    losses[1].backward()
    assert model.feature_head.weight.grad.any()


def test_a_rare_feature_is_clipped_and_a_constant_one_is_zero():
    features = np.zeros((10_000, 2), np.float32)
    features[0, 0] = 1
    assert Standardise(features)(torch.from_numpy(features[:1])).tolist() == [[3, 0]]


def test_more_columns_do_not_make_more_noise():
    torch.manual_seed(0)
    for width in 10, 3000:
        layer = FeatureLogits(width, outputs=50)
        torch.nn.init.normal_(layer.weight)
        assert layer(torch.randn(200, width)).std().item() == pytest.approx(1, abs=0.1)
