"""Score spans without building their vectors.

The classifier is linear, so its product with a span's vector is a sum of terms that each depend on
one word or on the width. Those few numbers a word are all that any span's score needs.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor

from propspan.nn.weights import save_tensors


@dataclass(frozen=True)
class Terms:
    """What each word of an article, and each width, adds to a span's logits."""

    first: Tensor  # (word, class): what a word adds to a span that starts with it
    last: Tensor  # (word, class)
    content: Tensor  # (word, class), which attention averages over the span
    attention: Tensor  # (word)
    width: Tensor  # (width, class). The last row serves all wider spans.

    def logits(self, spans: Tensor) -> Tensor:
        """Give (span, class) for spans that come as rows of a start and a stop, in words."""
        starts, stops = spans.to(self.first.device).unbind(dim=1)
        widths = stops - starts
        offsets = torch.arange(int(widths.max()) if len(spans) else 0, device=widths.device)
        inside = offsets < widths[:, None]  # (span, offset)
        words = (starts[:, None] + offsets) * inside
        weights = _rows(self.attention, words).masked_fill(~inside, -torch.inf).softmax(dim=1)
        content = (weights[..., None] * _rows(self.content, words)).sum(dim=1)
        width = _rows(self.width, widths.clamp(max=len(self.width)) - 1)
        return _rows(self.first, starts) + _rows(self.last, stops - 1) + content + width


def _rows(table: Tensor, indices: Tensor) -> Tensor:
    """Give `table[indices]` with a gradient that repeats, whatever the number of threads."""
    return table.index_select(0, indices.flatten()).view(*indices.shape, *table.shape[1:])


def save_terms(terms: Mapping[str, Terms], run: Path, epoch: int) -> None:
    """Store each article's terms after an epoch."""
    tensors = {
        f"{field.name}/{article}": getattr(each, field.name).clone()
        for article, each in terms.items()
        for field in fields(Terms)
    }
    save_tensors(tensors, run / f"terms-{epoch}.safetensors")


def load_terms(run: Path, epoch: int | None = None) -> dict[str, Terms]:
    """Read the terms of the articles that a run did not learn from, by default its last epoch's."""
    epoch = epoch or max(int(path.stem.partition("-")[2]) for path in run.glob("terms-*"))
    tensors = load_file(run / f"terms-{epoch}.safetensors")
    return {
        article: Terms(*(tensors[f"{field.name}/{article}"] for field in fields(Terms)))
        for article in sorted({name.partition("/")[2] for name in tensors})
    }
