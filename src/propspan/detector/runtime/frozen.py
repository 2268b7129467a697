"""What the detector's network needs of a pretrained encoder."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from propspan.core.digests import digest_of

Ids = Sequence[Sequence[int]]
"""Sequences of one length, without special tokens."""
PANGRAM = "The quick brown fox jumps over 13 lazy dogs, Señor!"


class FrozenEncoder(nn.Module, ABC):
    """An encoder whose own weights never change. Its vectors are (sequence, token + 2, width)."""

    tokenizer: Tokenizer
    width: int
    depth: int
    source: Path
    """The file or folder that its weights came from."""
    opening: int
    closing: int

    @abstractmethod
    def upper_layers(self, frozen: int) -> Sequence[nn.Module]:
        """Give the parts above this many layers, which are to get adapters."""

    @abstractmethod
    def lower(self, ids: Ids, frozen: int) -> Tensor:
        """Do what is the same in every epoch, for `upper` to go on from."""

    @abstractmethod
    def upper(self, lowered: Tensor, frozen: int, mask: Tensor | None = None) -> Tensor:
        """Give the top layer's vectors. The mask is true for real tokens."""

    @abstractmethod
    def middle_and_top(self, ids: Ids, middle: int) -> tuple[Tensor, Tensor]:
        """Give the vectors after this many layers, and after all."""

    def digest(self) -> str:
        """A digest of the weights' values and of how a sample is tokenized.

        It holds when an encoder is saved anew in another file layout. Hashing a large encoder would
        slow every start, so each tensor counts by the sum of the 32-bit words in every 16th of its
        rows. Take the digest before adapters are added.
        """
        arrays = (np.atleast_1d(tensor.numpy()) for tensor in self.parameters())
        sums = [int(array[::16].view(np.uint32).sum(dtype=np.uint32)) for array in arrays]
        return digest_of([sums, self.tokenizer.encode(PANGRAM).ids])

    def use_dtype(self, dtype: torch.dtype) -> None:
        """Convert the frozen weights."""
        for parameter in self.convertible():
            if not parameter.requires_grad:
                parameter.data = parameter.data.to(dtype)

    def convertible(self) -> Iterator[Tensor]:
        """Give the parameters that `use_dtype` may convert."""
        return self.parameters()

    def framed(self, ids: Ids) -> Tensor:
        """Put a special token on each side of each sequence."""
        rows = [[self.opening, *row, self.closing] for row in ids]
        return torch.tensor(rows, device=next(self.parameters()).device)
