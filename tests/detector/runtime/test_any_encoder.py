import pytest
import torch
from torch.nn.utils.rnn import pad_sequence

from propspan.core.errors import UserError
from propspan.detector.architecture import Architecture
from propspan.detector.network import Network
from propspan.detector.runtime.any_encoder import AnyEncoder
from propspan.detector.runtime.bert import Bert
from propspan.nn.weights import learned_weights

FAMILIES = ["modernbert", "albert", "xlnet"]
SHORT, LONG = list(range(10, 15)), list(range(20, 45))


@pytest.mark.parametrize("layers", [None, 1])
def test_it_gives_the_vectors_of_the_quick_path(encoders, layers):
    quick, general = (kind(encoders["roberta"], layers=layers) for kind in (Bert, AnyEncoder))
    (_, expected), (_, found) = (each.middle_and_top([LONG], 1) for each in (quick, general))
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_padded_window_in_training_gets_the_vectors_that_it_gets_in_use(encoders, family):
    encoder = AnyEncoder(encoders[family]).train()
    rows = [encoder.lower([ids], 1)[0] for ids in (SHORT, LONG)]
    mask = pad_sequence([torch.ones(len(row), dtype=torch.bool) for row in rows], batch_first=True)
    trained = encoder.upper(pad_sequence(rows, batch_first=True), 1, mask)
    middle, top = encoder.middle_and_top([SHORT], 1)
    assert middle.shape == top.shape == (1, len(SHORT) + 2, 64)
    torch.testing.assert_close(trained[:1, : len(SHORT) + 2], top, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("family", FAMILIES)
def test_only_adapters_are_saved_and_the_encoder_loads_the_same_each_time(encoders, family):
    shape = Architecture(encoder=encoders[family], frozen_layers=1)
    first, second = Network(shape, techniques=2), Network(shape, techniques=2)
    assert first.encoder_digest == second.encoder_digest
    saved = learned_weights(first.encoder)
    assert {name.rpartition(".")[2] for name in saved} == {"up", "down"}
    assert family == "albert" or not [name for name in saved if ".0." in name]


def test_an_encoder_with_a_decoder_is_refused(encoders):
    with pytest.raises(UserError, match="no plain encoder"):
        AnyEncoder(encoders["t5"])
