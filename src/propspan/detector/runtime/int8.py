"""Linear layers in 8-bit integers, which a CPU with VNNI multiplies twice as fast as bfloat16."""

from collections.abc import Sequence
from math import gcd

import torch
from torch import Tensor, nn

from propspan.detector.runtime.bert import Joined

MIXED_FEATURES = 32
LARGEST = 126
"""Not 127, because a quotient in bfloat16 can round up."""


def has_int8() -> bool:
    """Without VNNI, the sums of products overflow 16 bits."""
    has_kernel = hasattr(torch.ops.onednn, "qlinear_pointwise")
    return has_kernel and bool(torch.cpu.get_capabilities().get("avx512_vnni"))


class Int8Linear(nn.Module):
    """Each token has a scale of its own, so no text affects another's result.

    A few of an encoder's features are far larger than the rest, and would use up the 8 bits. So
    inputs and weights are first rotated alike, which evens them out and leaves their product
    as it was (Ashkboos et al., 2024).
    """

    def __init__(self, layers: Sequence[nn.Linear], dtype: torch.dtype) -> None:
        super().__init__()
        signs = _hadamard(gcd(layers[0].in_features, MIXED_FEATURES))
        weight, scales = _rounded(torch.cat([layer.weight for layer in layers]), signs / len(signs))
        self.weight = torch.ops.onednn.qlinear_prepack(weight, None)
        self.scales, self.zeros = scales.flatten(), torch.zeros(len(scales), dtype=torch.long)
        self.bias = torch.cat([layer.bias for layer in layers]).to(dtype)
        self.rotation = signs.to(dtype)

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _rounded(inputs.flatten(end_dim=-2), self.rotation)
        # oneDNN is a thousand times slower on signed inputs, so they are shifted by 128.
        shifted = rows.view(torch.uint8).bitwise_xor_(128), 1.0, 128
        weight = self.weight, self.scales, self.zeros
        products = torch.ops.onednn.qlinear_pointwise(
            *shifted, *weight, None, 1.0, 0, inputs.dtype, "none", [], ""
        )
        return torch.addcmul(self.bias, products, scales, out=products).view(*inputs.shape[:-1], -1)


@torch.no_grad()
def quantise(module: nn.Module, dtype: torch.dtype) -> None:
    """Replace the linear layers, for inputs of this type."""
    for name, child in list(module.named_children()):
        if isinstance(child, nn.Linear):
            module.set_submodule(name, Int8Linear([child], dtype))
        elif isinstance(child, Joined):
            module.set_submodule(name, Int8Linear(list(child.children()), dtype))  # type: ignore[arg-type]
        else:
            quantise(child, dtype)


def _rounded(rows: Tensor, rotation: Tensor) -> tuple[Tensor, Tensor]:
    """The rotated rows as integers, and each one's scale."""
    rows = (rows.reshape(-1, len(rotation)) @ rotation).view(rows.shape)
    scales = rows.abs().amax(dim=1, keepdim=True).clamp_(min=1e-9) / LARGEST
    return rows.div_(scales).round_().to(torch.int8), scales


def _hadamard(size: int) -> Tensor:
    """Orthogonal rows of ones and minus ones, which any precision holds exactly."""
    matrix = torch.ones(1, 1)
    while len(matrix) < size:
        matrix = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), matrix)
    return matrix
