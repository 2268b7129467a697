"""The device and the precision that a user names, such as "cuda:1" and "float32"."""

from typing import NamedTuple

import torch

from propspan.core.errors import UserError
from propspan.detector.runtime.int8 import int8_is_quick, int8_works
from propspan.detector.runtime.precisions import PRECISIONS
from propspan.nn.device import Device

LEAST_WIDTH_TO_BEAT_BFLOAT16 = 512
"""In a narrower encoder, rounding the inputs takes longer than the integers save."""


class Arithmetic(NamedTuple):
    """Where an encoder runs, and whether its linear layers do so in 8-bit integers."""

    device: Device
    int8: bool
    least_width: int = 0
    """Of an encoder that gets the integers."""

    def for_width(self, width: int) -> "Arithmetic":
        """Settle the choice, once the encoder is known."""
        return Arithmetic(self.device, self.int8 and width >= self.least_width)

    def __str__(self) -> str:
        return f"{self.device}, int8" if self.int8 else str(self.device)


def choose_arithmetic(device: str | None = None, precision: str | None = None) -> Arithmetic:
    """Check what the user named, and take the quickest here for the rest."""
    if precision not in (None, *PRECISIONS):
        raise UserError(f"The precision must be one of {', '.join(PRECISIONS)}, not {precision!r}")
    place = _named_device("cpu" if device is None and precision == "int8" else device)
    if precision is None:
        least_width = LEAST_WIDTH_TO_BEAT_BFLOAT16 if place.dtype == torch.bfloat16 else 0
        return Arithmetic(place, place.type == "cpu" and int8_is_quick(), least_width)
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
