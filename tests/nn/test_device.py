import pytest
import torch

from propspan.nn import device
from propspan.nn.device import Device, gpu_fault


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
    monkeypatch.setattr(device, "gpu_fault", lambda: None)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: bfloat16)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": bfloat16})
    assert str(Device.best()) == expected


@pytest.fixture
def gpu_raises(monkeypatch):
    """Make torch a CUDA build with a V100, on which computing raises the given message."""
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "Tesla V100")
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda: (7, 0))

    def gpu_raises(message):
        def multiply():
            if message:
                raise RuntimeError(message)

        monkeypatch.setattr(device, "_multiply_on_gpu", multiply)

    return gpu_raises


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Found no NVIDIA driver on your system. Please check", "No NVIDIA GPU was found"),
        ("No CUDA GPUs are available", "CUDA_VISIBLE_DEVICES"),
        ("The NVIDIA driver on your system is too old (found version 11040).", "Update the driver"),
        ("CUDA error: no kernel image is available for execution", "V100 (compute capability 7.0)"),
        ("CUDA error: out of memory\nCompile with...", "(CUDA error: out of memory)"),
    ],
)
def test_a_gpu_that_fails_is_explained(gpu_raises, message, expected):
    gpu_raises(message)
    assert expected in gpu_fault()


def test_a_gpu_that_computes_has_no_fault(gpu_raises):
    gpu_raises(None)
    assert gpu_fault() is None


def test_a_cpu_build_of_torch_is_named(monkeypatch):
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: False)
    assert "built for CPUs only" in gpu_fault()


def test_a_card_without_code_leaves_the_work_to_the_cpu(gpu_raises, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    gpu_raises("CUDA error: no kernel image is available for execution")
    with pytest.warns(UserWarning, match="Running on the CPU.*CUDA 12.6"):
        assert Device.best().type == "cpu"
