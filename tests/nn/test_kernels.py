import pytest
import torch
from transformers import AutoModel

from propspan.nn.encoder import Encoder, padded
from propspan.nn.kernels import dropout


@pytest.mark.parametrize("probability", [0.1, 0.5, 0.9])
def test_dropout_drops_its_share_and_keeps_the_mean(probability):
    torch.manual_seed(0)
    result = dropout(torch.ones(1001, 399), probability)
    assert result.unique().tolist() == pytest.approx([0, 1 / (1 - probability)])
    for quarter in range(4):
        dropped = result.flatten()[quarter::4] == 0
        assert dropped.float().mean().item() == pytest.approx(probability, abs=0.01)


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_attention_agrees_with_the_library_s_on_a_padded_batch(encoders, kind):
    ours, stock = Encoder(encoders[kind]), AutoModel.from_pretrained(encoders[kind])
    for model in (ours.model, stock):
        with torch.no_grad():  # Random weights attend evenly, which would hide a fault.
            for layer in model.encoder.layer:
                layer.attention.self.query.weight *= 30
                layer.attention.self.value.weight *= 10
    sequences = ours.tokenize(["They ruin our great nation, and they laugh at it.", "No."])
    ids, mask = padded(sequences, ours.tokenizer.pad_token_id, stock.device)
    expected = stock(input_ids=ids, attention_mask=mask.long()).last_hidden_state
    found = ours.bfloat16()(sequences).float()
    torch.testing.assert_close(found[mask], expected[mask], atol=0.1, rtol=0.05)
