"""Means over ranges of rows, all in one operation. A loop over them would keep a GPU waiting."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag


def range_means(rows: Tensor, ranges: Sequence[range]) -> Tensor:
    """Give the mean of (row, column) over each range, as (range, column). Ranges may overlap."""
    starts, sizes = torch.tensor([(part.start, len(part)) for part in ranges]).T
    offsets = sizes.cumsum(dim=0) - sizes
    indices = (starts - offsets).repeat_interleave(sizes) + torch.arange(int(sizes.sum()))
    return embedding_bag(indices.to(rows.device), rows, offsets.to(rows.device), mode="mean")
