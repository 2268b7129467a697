import pytest
import torch

from propspan.nn.encoder import Encoder

BATCHES = {
    "uneven": ["They ruin our Great Nation, and they know it.", "", "Lies.", "It rained."],
    "single": ["Lies."],
    "past the limit of positions": ["word " * 600, "Lies.", "word " * 600],
}


def alone(encoder, ids):
    return encoder.model(torch.tensor([ids])).last_hidden_state[0]


def gradients(encoder, vectors):
    weights = torch.randn(vectors.shape, generator=torch.Generator().manual_seed(0))
    return torch.autograd.grad((vectors * weights).sum(), list(encoder.parameters()))


def assert_same_with_gradients(encoder, ours, expected):
    torch.testing.assert_close(ours, expected, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(
        gradients(encoder, ours), gradients(encoder, expected), atol=1e-2, rtol=1e-3
    )


@pytest.fixture(params=["bert", "roberta"])
def encoder(encoders, request):
    encoder = Encoder(encoders[request.param]).train()
    encoder.model.eval()  # no dropout
    return encoder


@pytest.mark.parametrize("texts", BATCHES.values(), ids=BATCHES)
def test_each_token_gets_and_learns_what_it_would_in_its_text_alone(encoder, texts):
    batch = encoder.tokenize(texts)
    real = [vectors[: len(ids)] for ids, vectors in zip(batch, encoder(batch), strict=True)]
    expected = [alone(encoder, ids) for ids in batch]
    assert_same_with_gradients(encoder, torch.cat(real), torch.cat(expected))


@pytest.mark.parametrize("texts", BATCHES.values(), ids=BATCHES)
def test_summaries_are_the_cls_vectors_of_a_whole_pass(encoder, texts):
    batch = encoder.tokenize(texts)
    summaries = encoder.summaries(batch)
    expected = torch.stack([alone(encoder, ids)[0] for ids in batch])
    assert_same_with_gradients(encoder, summaries, expected)


def test_the_layers_work_on_no_padding_and_the_last_only_on_cls(encoder):
    batch, counts = [encoder.framed([7] * 28), *[encoder.framed([])] * 9], []
    for layer in encoder.model.encoder.layer:
        layer.intermediate.register_forward_hook(
            lambda _layer, _inputs, output: counts.append(output.shape[:2].numel())
        )
    encoder.summaries(batch)
    assert counts == [48] * (encoder.model.config.num_hidden_layers - 1) + [10]
