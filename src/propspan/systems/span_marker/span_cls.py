"""Span CLS: a small transformer that sums up a span's vectors in a learned start vector."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence


class SpanCLS(nn.Module):
    """Three transformer layers over a learned start vector and a span's token vectors."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.start = nn.Parameter(0.02 * torch.randn(1, width))
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(width, 4, 512, dropout, "gelu", batch_first=True)
            for _ in range(3)
        )

    def forward(self, spans: list[Tensor]) -> Tensor:
        """Sum up each span's (token, width), and give (span, width)."""
        rows = [torch.cat([self.start, span.float()]) for span in spans]
        vectors = pad_sequence(rows, batch_first=True)
        lengths = torch.tensor([len(row) for row in rows], device=vectors.device)
        padding = torch.arange(vectors.shape[1], device=vectors.device) >= lengths.unsqueeze(1)
        # The fused path of these layers checks only for CUDA's autocast, and fails under a CPU's.
        with torch.autocast(vectors.device.type, enabled=False):
            for layer in self.layers:
                vectors = layer(vectors, src_key_padding_mask=padding)
        return vectors[:, 0]
