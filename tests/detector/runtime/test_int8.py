import pytest
import torch
from torch import nn

from propspan.detector.runtime.int8 import Int8Linear, has_int8

pytestmark = [
    pytest.mark.skipif(not has_int8(), reason="this CPU has no VNNI"),
    pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16]),
]


@pytest.fixture(autouse=True)
def seeded_and_without_gradients():
    torch.manual_seed(0)
    with torch.no_grad():
        yield


@pytest.mark.parametrize("width", [256, 312])
def test_joined_layers_keep_their_outputs(dtype, width):
    layers, inputs = [nn.Linear(width, 48), nn.Linear(width, 16)], torch.randn(2, 7, width)
    inputs[0, 0] = 0
    expected = torch.cat([layer(inputs) for layer in layers], dim=2)
    found = Int8Linear(layers, dtype)(inputs.to(dtype)).float()
    torch.testing.assert_close(found, expected, atol=0.04, rtol=0)


def test_one_huge_feature_does_not_drown_the_others(dtype):
    layer, inputs = nn.Linear(256, 64), torch.randn(50, 256)
    inputs[:, 77] = 40
    errors = Int8Linear([layer], dtype)(inputs.to(dtype)) - layer(inputs)
    assert errors.square().mean().sqrt() < 0.03  # 0.05 without the rotation


def test_a_token_gets_the_same_result_beside_any_other(dtype):
    layer, inputs = Int8Linear([nn.Linear(256, 64)], dtype), torch.randn(300, 256).to(dtype)
    inputs[3:] *= 100
    assert torch.equal(layer(inputs)[:3], layer(inputs[:3]))
