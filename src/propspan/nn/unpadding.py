"""Spare a BERT-like encoder the arithmetic that nothing reads, which is what a CPU waits for.

A batch's tokens go through the layers as one row, without padding. Only attention needs to know
which sequence a token is of, so only it sees them padded.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from propspan.nn.kernels import attend

ROW_MULTIPLE = 16
"""A row's length is rounded up to this, since bfloat16 kernels are compiled for each shape."""


class Row:
    """Sequences laid end to end, with the indices that lead to their padded form and back."""

    def __init__(self, sequences: Sequence[Sequence[int]]) -> None:
        lengths = torch.tensor([len(ids) for ids in sequences])
        columns = torch.arange(max(map(len, sequences)))
        self.real = columns < lengths[:, None]
        self.starts = lengths.cumsum(dim=0) - lengths
        self._sources = ((self.starts[:, None] + columns) * self.real).flatten()
        # What fills the row up repeats its first token, and is never read.
        filler = (0, -sum(map(len, sequences)) % ROW_MULTIPLE)
        self._places = nn.functional.pad(self.real.flatten().nonzero()[:, 0], filler)
        self.positions = self._places % len(columns)

    def spread(self, tokens: Tensor) -> Tensor:
        """Turn (token, ...) into (sequence, position, ...). Padding repeats the first token."""
        return torch.unflatten(tokens.index_select(0, self._sources), 0, self.real.shape)

    def join(self, sequences: Tensor) -> Tensor:
        """Turn (sequence, position, ...) into (token, ...)."""
        return sequences.flatten(end_dim=1).index_select(0, self._places)

    def attend(self, query: Tensor, key: Tensor, value: Tensor, dropped: float) -> Tensor:
        """Apply attention within each sequence, with the shapes of `attend` for a single one."""
        query, key, value = (
            self.spread(heads[0].transpose(0, 1)).transpose(1, 2) for heads in (query, key, value)
        )
        return self.join(attend(query, key, value, self.real[:, None, None], dropped))[None]
