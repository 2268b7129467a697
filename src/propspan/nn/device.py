"""Where a model runs, and in which precision."""

import os
import warnings
from dataclasses import dataclass
from typing import Self

import torch
from torch.backends import python_native


@dataclass(frozen=True)
class Device:
    """A kind of torch device, such as "cuda", with the precision of its matrix products."""

    type: str
    dtype: torch.dtype

    @classmethod
    def best(cls) -> Self:
        """Choose a GPU if one works, and otherwise the CPU.

        Half precision is used only where the hardware has it: emulated, it is slower than float32.
        """
        if torch.cuda.is_available():
            if fault := gpu_fault():
                warnings.warn(f"Running on the CPU. {fault}", stacklevel=1)
            else:
                has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
                return cls("cuda", torch.bfloat16 if has_bfloat16 else torch.float16)
        return cls.cpu()

    @classmethod
    def cpu(cls) -> Self:
        """Give the CPU, in bfloat16 if it has that."""
        features = torch.cpu.get_capabilities()
        has_bfloat16 = features.get("avx512_bf16") or features.get("amx_bf16")
        return cls("cpu", torch.bfloat16 if has_bfloat16 else torch.float32)

    def autocast(self) -> torch.autocast:
        """Give a context in which operations run in this device's precision."""
        return torch.autocast(self.type, self.dtype, enabled=self.dtype != torch.float32)

    def __str__(self) -> str:
        return f"{self.type}, {str(self.dtype).removeprefix('torch.')}"


def device_for_job() -> Device:
    """Choose the best device, and set the whole process up so that work on a GPU repeats exactly.

    An operation without a deterministic kernel then raises an error. A warning would not do: with
    `warn_only`, torch also leaves the gradients of fused attention to be summed in any order.
    """
    # cuDNN's LSTM needs this to repeat, and cuBLAS reads it when it first runs.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    device = Device.best()
    if device.type != "cpu":
        torch.use_deterministic_algorithms(True)
        # That mode also fills each new tensor, at a kernel apiece. We read none before writing it.
        torch.utils.deterministic.fill_uninitialized_memory = False  # type: ignore[attr-defined]
        # torch would compile a few kernels on first use, which fails without a C compiler.
        python_native.disable_dispatch_keys("CUDA")  # type: ignore[attr-defined]
    return device


def gpu_memory(device: torch.device) -> int:
    """Give the size of a GPU's memory in bytes. The free part would differ from run to run."""
    return int(torch.get_device_module(device).get_device_properties(device).total_memory)


def gpu_fault() -> str | None:
    """Compute something on the GPU. Give None if that works, or else the cause and the cure.

    `torch.cuda.is_available()` cannot tell: it is true for a card that torch has no code for, and
    false alike for an old driver and for no GPU.
    """
    if not torch.backends.cuda.is_built():
        return (
            f"This torch ({torch.__version__}) is built for CPUs only. "
            "To use a GPU, install a CUDA build of torch."
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # torch warns of what it then raises
            _multiply_on_gpu()
    except RuntimeError as error:
        return _explain(str(error))
    return None


def _multiply_on_gpu() -> None:
    ones = torch.ones(8, 8, device="cuda")
    (ones @ ones).sum().item()  # CUDA reports a fault only once the result is read.


def _explain(error: str) -> str:
    """Name the cause of a CUDA error. torch tells them apart only by their words."""
    build = f"this torch ({torch.__version__}, CUDA {torch.version.cuda})"
    if "too old" in error or "driver version is insufficient" in error:
        return (
            f"The NVIDIA driver is too old for {build}. Update the driver, or install a build of "
            "torch for the CUDA version that `nvidia-smi` shows."
        )
    if "no kernel image" in error or "ARCH_MISMATCH" in error:
        major, minor = torch.cuda.get_device_capability()
        return (
            f"There is no code for the {torch.cuda.get_device_name()} (compute capability "
            f"{major}.{minor}) in {build}. Install a build of torch that has it: "
            "for a V100 or a P100, the one for CUDA 12.6."
        )
    if "no NVIDIA driver" in error or "No CUDA GPUs" in error:
        return (
            "No NVIDIA GPU was found. If the machine has one, check that `nvidia-smi` lists it "
            "and that CUDA_VISIBLE_DEVICES does not hide it."
        )
    first_line, _, _ = error.partition("\n")
    return f"The GPU failed a small computation ({first_line}). `nvidia-smi` shows its state."
