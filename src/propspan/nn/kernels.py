"""Attention and dropout that are quick on a CPU, where torch's own take half a training step."""

import torch
from torch import Tensor, nn


def dropout(inputs: Tensor, probability: float) -> Tensor:
    """Apply dropout. Drawing random numbers is slow on a CPU, so a draw serves four elements."""
    if not probability or not inputs.is_cpu:
        return nn.functional.dropout(inputs, probability)
    bits = torch.empty(inputs.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    draws = bits.view(torch.int16)[: inputs.numel()].view(inputs.shape)
    kept = draws >= round((probability - 0.5) * 2**16)
    return inputs * kept.to(inputs.dtype).div_(1 - probability)


class Dropout(nn.Dropout):
    """A replacement for torch's dropout layer that is quicker on a CPU."""

    def forward(self, inputs: Tensor) -> Tensor:
        return dropout(inputs, self.p) if self.training else inputs


def attend(
    query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, dropped: float = 0.0
) -> Tensor:
    """Apply attention to (sequence, head, token, width), and give (sequence, token, head, width).

    A GPU always takes torch's fused kernel. On a CPU that kernel is slow in bfloat16 and in
    training, so plain matrix products do the work there.
    """
    fused_is_slow = query.is_cpu and (query.requires_grad or query.dtype == torch.bfloat16)
    if not fused_is_slow:
        fused = nn.functional.scaled_dot_product_attention(query, key, value, mask, dropped)
        return fused.transpose(1, 2)
    scores = (query * query.shape[3] ** -0.5).contiguous() @ key.contiguous().transpose(2, 3)
    if mask is not None:
        scores += scores.new_zeros(mask.shape).masked_fill_(~mask, -torch.inf)
    return (dropout(_softmax(scores), dropped) @ value.contiguous()).transpose(1, 2)


def _softmax(scores: Tensor) -> Tensor:
    """oneDNN's takes half the time, but has no gradient and needs a processor with bfloat16."""
    if scores.requires_grad or not torch.cpu.get_capabilities().get("avx512_bf16"):
        return scores.softmax(dim=3)
    return scores.to_mkldnn().softmax(dim=3).to_dense()
