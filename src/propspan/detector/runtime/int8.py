"""Products of 8-bit integers, which a CPU computes twice as fast as those of floats.

A few of an encoder's features are far larger than the rest, and would use up the 8 bits. So inputs
and weights are rotated alike before they are rounded, which evens the features out and leaves the
product as it was (Ashkboos et al., 2024).
"""

from functools import cache
from math import gcd
from timeit import repeat

import torch
from torch import Tensor

MIXED_FEATURES = 32
LARGEST_INPUT = 126
"""Not 127, because a scale in bfloat16 can round down."""
ZERO = 128
"""Inputs are shifted by this, since oneDNN is a thousand times slower on signed ones."""
LARGEST_WEIGHT = 127
FALLBACK_SLOWDOWN = 2


class Int8Matrix:
    """A matrix of rounded weights, packed for oneDNN."""

    def __init__(self, integers: Tensor, scales: Tensor, dtype: torch.dtype) -> None:
        """Take what `round_weights` gave, for inputs of this type."""
        self.packed = torch.ops.onednn.qlinear_prepack(integers, None)
        self.scales, self.zeros = scales, torch.zeros(len(scales), dtype=torch.long)
        self.rotation = _rotation(integers.shape[1]).to(dtype)

    def times(self, rows: Tensor, bias: Tensor) -> Tensor:
        """Give `linear(rows, weights, bias)`. Each row has its own scale, and affects no other."""
        rows = _rotated(rows, self.rotation)
        scales = _largest(rows).clamp_(min=1e-30).div_(LARGEST_INPUT)
        # The conversion cuts off fractions, so adding a half rounds.
        shifted = rows.float().mul_(1 / scales.float()).add_(ZERO + 0.5)
        products = self.times_integers(shifted.to(torch.uint8), rows.dtype)
        return torch.addcmul(bias, products, scales, out=products)

    def times_integers(self, rows: Tensor, dtype: torch.dtype) -> Tensor:
        """Multiply rows that are rotated, rounded and shifted by `ZERO`."""
        inputs = rows, 1.0, ZERO
        weights = self.packed, self.scales, self.zeros
        products: Tensor = torch.ops.onednn.qlinear_pointwise(
            *inputs, *weights, None, 1.0, 0, dtype, "none", [], ""
        )
        return products


def round_weights(weights: Tensor) -> tuple[Tensor, Tensor]:
    """Give the rotated weights as (output, input) integers, and each output's scale.

    Without VNNI, a processor adds two neighbouring products in 16 bits. So the sum of two
    neighbouring weights is bounded too, on every processor, so that all use the same integers.
    """
    rotation = _rotation(weights.shape[1])
    weights = _rotated(weights, rotation / len(rotation))
    pairs = weights[:, :-1:2] + weights[:, 1::2]
    largest = torch.maximum(weights.abs().amax(dim=1), pairs.abs_().amax(dim=1))
    scales = largest.clamp_(min=1e-30) / LARGEST_WEIGHT
    return weights.div_(scales[:, None]).round_().to(torch.int8), scales


@cache
def int8_works() -> bool:
    """Whether torch gets a known product right, with the largest integers that rounding gives.

    The operators are private to torch, so a later version may drop them or change their meaning.
    """
    pairs = torch.tensor([[64, 64], [-64, -64], [127, -127], [-1, -127], [0, 5]])
    weights = pairs[torch.arange(64)[:, None] * torch.arange(1, 65) % 7 % 5].flatten(1)
    rows = torch.tensor([126, -126, 126, 126, 3]).repeat(64, 26)[:, :128]
    try:
        matrix = Int8Matrix(weights.to(torch.int8), torch.full((64,), 0.5), torch.float32)
        products = matrix.times_integers((rows + ZERO).to(torch.uint8), torch.float32)
    except AttributeError, RuntimeError, TypeError:
        return False
    return torch.equal(products, rows @ weights.T / 2)


@cache
def int8_is_quick() -> bool:
    """Whether oneDNN has a real kernel for this processor, as it has for any with AVX2.

    For the others, Arm's among them, torch cannot say, so a product is timed. oneDNN's fallback is
    many times slower than floats, which leaves the answer the same on a busy machine.
    """
    if not int8_works():
        return False
    if torch.cpu.get_capabilities().get("avx2"):
        return True
    floats = torch.ones(256, 256)
    matrix, rows = Int8Matrix(*round_weights(floats), torch.float32), floats.to(torch.uint8)
    in_floats, in_integers = (
        min(repeat(product, number=1, repeat=5))
        for product in (lambda: floats @ floats, lambda: matrix.times_integers(rows, torch.float32))
    )
    return in_integers < FALLBACK_SLOWDOWN * in_floats


def _largest(rows: Tensor) -> Tensor:
    """Positive floats have the order of their bits, and integers are five times as quick."""
    bits = rows.abs().view(torch.int32 if rows.element_size() == 4 else torch.int16)
    return bits.amax(dim=1, keepdim=True).view(rows.dtype)


def _rotated(rows: Tensor, rotation: Tensor) -> Tensor:
    return (rows.reshape(-1, len(rotation)) @ rotation).view(rows.shape)


def _rotation(features: int) -> Tensor:
    """Orthogonal rows of ones and minus ones, which any precision holds exactly."""
    matrix = torch.ones(1, 1)
    while len(matrix) < gcd(features, MIXED_FEATURES):
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix
