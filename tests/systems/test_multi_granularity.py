"""The gate of the multi-granularity network favours neither class of sentences at the start."""

import pytest
import torch
from support.runs import memorising_run

from propspan.systems.multi_granularity import Settings
from propspan.systems.multi_granularity.model import MultiGranularity


@pytest.mark.parametrize("gate", ["relu", "sigmoid"])
def test_at_first_the_tokens_loss_trains_the_gate_and_leaves_the_sentences_alone(
    encoders, tmp_path, gate
):
    settings = Settings(
        encoder=encoders["bert"], gate=gate, token_loss_share=1, epochs=[1], learning_rate=1
    )
    run = memorising_run(tmp_path)
    torch.manual_seed(0)
    model = MultiGranularity(settings, run)
    model.loss(model.examples(run.corpus.train)).backward()
    assert model.gate.weight.grad.all()
    assert not model.sentence_head.weight.grad.any()
