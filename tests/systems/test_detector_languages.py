"""Lifts, and training a finished detector further."""

import shutil

import pytest
import torch
from safetensors.torch import load_file

from propspan import UserError
from propspan.detector.network import TECHNIQUES, Network
from propspan.systems.detector.inheriting import inherit
from propspan.systems.detector.lifting import shortfall
from propspan.training.run import Run, check_kept_apart


def test_a_lift_undoes_a_shift_whatever_the_order_and_the_extremes():
    logits = torch.linspace(-4, 4, 100)
    timid = (logits - 1.25).flip(0)
    timid[0], timid[-1] = 9, -9
    assert shortfall(logits.sigmoid().tolist(), timid.sigmoid().tolist(), 30) == pytest.approx(1.25)
    assert shortfall([], [], 0) == 0


def test_a_shared_technique_keeps_its_rows_and_a_new_one_starts_fresh(overfitted):
    old, shared = load_file(overfitted.folder / "model.safetensors"), 1
    techniques = ["Anything new", overfitted.run.corpus.techniques[shared]]
    network = Network(overfitted.settings.architecture, len(techniques))
    fresh = {name: tensor.clone() for name, tensor in network.state_dict().items()}
    inherit(network, techniques, overfitted.folder)
    new = network.state_dict()
    assert torch.equal(new["encoder.layers.1.mix.up"], old["encoder.layers.1.mix.up"].float())
    for name, first in (("token_head.weight", TECHNIQUES.start), ("span_head.2.bias", 0)):
        assert torch.equal(new[name][:first], old[name][:first].float())
        assert torch.equal(new[name][first], fresh[name][first])
        assert torch.equal(new[name][first + 1], old[name][first + shared].float())


@pytest.mark.parametrize("other", ["rank", "encoder"])
def test_another_shape_is_refused_with_the_settings_that_fit(overfitted, encoders, other):
    change = {"rank": 4} if other == "rank" else {"encoder": encoders["bert"]}
    network = Network(overfitted.settings.architecture.model_copy(update=change), 2)
    with pytest.raises(UserError, match="`rank: 16`" if other == "rank" else "needs `encoder: "):
        inherit(network, ["A", "B"], overfitted.folder)


def test_a_detector_is_not_trained_for_a_corpus_whose_scored_articles_it_would_see(overfitted):
    corpus = overfitted.run.corpus_folder
    with pytest.raises(UserError, match=f"parent, trained on {corpus.name}, learns from 3 of the"):
        check_kept_apart("parent", [corpus], corpus)


def test_a_detector_is_not_used_where_it_saw_the_scored_articles(overfitted, tmp_path):
    run = Run(**overfitted.run.model_dump() | {"detector": str(overfitted.folder)})
    with pytest.raises(UserError, match="learned from 3 of the"):
        run.unspoiled_detector()
    shutil.copy(overfitted.folder / "detector.json", tmp_path)
    with pytest.raises(UserError, match="does not say which articles"):
        run.model_copy(update={"detector": str(tmp_path)}).unspoiled_detector()
