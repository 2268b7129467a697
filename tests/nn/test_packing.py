import pytest
import torch

from propspan.nn.encoder import Encoder
from propspan.nn.packing import cls_vectors_of_pairs

PAIRS = [
    ("They ruin our Great Nation, and they know it.", "ruin"),
    ("It rained.", ""),
    ("Lies.", "Lies from the start to the very end"),
    ("word " * 600, "word " * 600),  # Together they are longer than the encoder's limit.
]


@pytest.mark.parametrize("kind", ["bert", "roberta", "xlnet"])
def test_each_text_of_a_pair_gets_the_vector_that_it_gets_alone(encoders, kind):
    encoder = Encoder(encoders[kind]).eval()
    pairs = [tuple(encoder.tokenize(pair)) for pair in PAIRS]
    alone = [
        torch.cat([encoder.cls_vectors([ids], encoder([ids])) for ids in side])
        for side in zip(*pairs, strict=True)
    ]
    torch.testing.assert_close(cls_vectors_of_pairs(encoder, pairs), torch.stack(alone))
