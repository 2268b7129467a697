import pytest
import torch

from propspan.nn.device import Device


@pytest.mark.parametrize(
    ("cuda", "bfloat16", "expected"),
    [
        (True, True, "cuda, bfloat16"),
        (True, False, "cuda, float16"),
        (False, True, "cpu, bfloat16"),
        (False, False, "cpu, float32"),
    ],
)
def test_precision_follows_the_hardware(monkeypatch, cuda, bfloat16, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: bfloat16)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": bfloat16})
    assert str(Device.best()) == expected
