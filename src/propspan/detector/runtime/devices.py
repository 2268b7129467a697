"""The device and the precision that a user names, such as "cuda:1" and "float32"."""

from typing import NamedTuple

import torch

from propspan.core.errors import UserError
from propspan.detector.runtime.int8 import int8_is_quick, int8_works
from propspan.detector.runtime.precisions import PRECISIONS
from propspan.nn.device import Device


class Arithmetic(NamedTuple):
    """Where an encoder runs, and whether its linear layers do so in 8-bit integers."""

    device: Device
    int8: bool

    def __str__(self) -> str:
        return f"{self.device}, int8" if self.int8 else str(self.device)


def choose_arithmetic(device: str | None = None, precision: str | None = None) -> Arithmetic:
    """Check what the user named, and choose the rest for this machine."""
    if precision not in (None, *PRECISIONS):
        raise UserError(f"The precision must be one of {', '.join(PRECISIONS)}, not {precision!r}")
    place = _named_device("cpu" if device is None and precision == "int8" else device)
    if precision is None:
        # bfloat16 is slower than integers on a wide encoder, but moves a third as many spans.
        has_only_float32 = place.type == "cpu" and place.dtype == torch.float32
        return Arithmetic(place, has_only_float32 and int8_is_quick())
    if precision != "int8":
        return Arithmetic(Device(place.type, getattr(torch, precision)), False)
    if place.type != "cpu":
        raise UserError(f"int8 runs only on the CPU, and not on {place.type}.")
    if not int8_works():
        raise UserError(f"torch {torch.__version__} has no working int8 on this processor.")
    return Arithmetic(place, True)


def _named_device(name: str | None) -> Device:
    """Find a device and its quickest floats. Without a name, give the best one here."""
    if name is None:
        return Device.best()
    present = _present_devices()
    if name not in present:
        raise UserError(f"This machine has no device {name!r}. It has {', '.join(present)}.")
    if name == "cpu":
        return Device.cpu()
    return Device(name, torch.float32 if name == "mps" else Device.best().dtype)


def _present_devices() -> list[str]:
    names = ["cpu"]
    if torch.cuda.is_available():
        names += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if torch.backends.mps.is_available():
        names.append("mps")
    return names
