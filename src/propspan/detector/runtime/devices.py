"""The device that a user names, such as "cpu", "cuda:1" or "mps"."""

import torch

from propspan.core.errors import UserError
from propspan.nn.device import Device


def named_device(name: str | None) -> Device:
    """Find a device and its quickest precision. Without a name, give the best one here."""
    if name is None:
        return Device.best()
    present = _present_devices()
    if name not in present:
        raise UserError(f"This machine has no device {name!r}. It has {', '.join(present)}.")
    if name == "cpu":
        features = torch.cpu.get_capabilities()
        has_bfloat16 = features.get("avx512_bf16") or features.get("amx_bf16")
        return Device(name, torch.bfloat16 if has_bfloat16 else torch.float32)
    return Device(name, torch.float32 if name == "mps" else Device.best().dtype)


def _present_devices() -> list[str]:
    names = ["cpu"]
    if torch.cuda.is_available():
        names += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if torch.backends.mps.is_available():
        names.append("mps")
    return names
