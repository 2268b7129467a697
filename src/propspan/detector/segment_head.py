"""The head that scores every segment of a sentence, and so says where spans start and end.

It scores each segment twice, because spans nest. The outer tier learns the annotators' spans with
overlapping ones joined, and the inner tier learns those that hold no other span.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, log

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, pad
from torch.nn.utils.rnn import pad_sequence

from propspan.detector.lattice import MOST_WORDS, widths

OUTER, INNER = TIERS = range(2)
WIDTH = 128
REACHES = (1, 2, 4)
"""How far to each side the layers look, in words."""
RANK = 16
WIDTH_BUMPS = 6
DROPOUT = 0.2


@dataclass(frozen=True)
class SentenceWords:
    """A sentence as the segment head sees it, or a part of one that is too long."""

    places: range
    """Where these are among the article's words."""
    cues: Tensor  # (word, cue)
    inside: Tensor  # (word), the token head's logit
    is_punctuation: Tensor  # (word)

    def __len__(self) -> int:
        return len(self.places)


class SegmentHead(nn.Module):
    """A few convolutions over the words, from which each segment's score is put together."""

    centre: Tensor
    spread: Tensor

    def __init__(self, cues: int) -> None:
        super().__init__()
        # A few of an encoder's features are far larger than the rest, so all are standardised.
        self.register_buffer("centre", torch.zeros(cues))
        self.register_buffer("spread", torch.ones(cues))
        self.projection = nn.Linear(cues, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in REACHES)
        self.convolutions = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in REACHES)
        self.terms = nn.Linear(WIDTH, len(TIERS) * (1 + 2 * RANK + 2 * WIDTH_BUMPS))
        self.trust = nn.Parameter(torch.tensor([0.1, 0.5]))
        """How much the token head's logits count, by their sum and by their mean."""
        with torch.no_grad():  # It starts as little more than the token head, and marks seldom.
            self.terms.weight *= 0.1
            self.terms.bias.view(len(TIERS), -1)[:, -2 * WIDTH_BUMPS :] = -1.5

    def project(self, cues: Tensor) -> Tensor:
        """Shrink cues to WIDTH. This is linear, so tokens may be averaged before or after it."""
        projected: Tensor = self.projection((cues.float() - self.centre) / self.spread)
        return projected

    def forward(self, sentences: Sequence[SentenceWords]) -> Tensor:
        """Score sentences whose cues are projected. Gives (sentence, tier, first, last)."""
        device = self.centre.device
        vectors = pad_sequence([s.cues for s in sentences], batch_first=True).to(device)
        inside = pad_sequence([s.inside for s in sentences], batch_first=True)
        can_end = pad_sequence([~s.is_punctuation for s in sentences], batch_first=True)
        width = widths(vectors.shape[1])
        is_word = width[0] <= torch.tensor([len(s) for s in sentences])[:, None]

        terms = self.terms(self._in_context(vectors, is_word.to(device))).cpu()
        terms = terms.unflatten(2, (len(TIERS), -1)).transpose(1, 2)
        own, left, right, start, end = terms.split([1, RANK, RANK, WIDTH_BUMPS, WIDTH_BUMPS], -1)
        by_sum, by_mean = self.trust.cpu()
        bumps = _bumps(width)
        scores: Tensor = (
            _segment_sums(0.25 * own[..., 0] + by_sum * inside[:, None])
            + by_mean * (_segment_sums(inside) / width.clamp(min=1))[:, None]
            + left @ right.mT / RANK**0.5
            + torch.einsum("stik,ijk->stij", start, bumps)
            + torch.einsum("stjk,ijk->stij", end, bumps)
        )
        allowed = can_end[:, :, None] & can_end[:, None, :] & (width > 0)
        return scores.masked_fill(~allowed[:, None], -inf)

    def _in_context(self, vectors: Tensor, is_word: Tensor) -> Tensor:
        words = vectors.shape[1]
        for reach, norm, layer in zip(REACHES, self.norms, self.convolutions, strict=True):
            own = gelu(norm(vectors)) * is_word[..., None]
            own = dropout(own, DROPOUT, self.training)
            wide = pad(own, (0, 0, reach, reach))
            vectors = vectors + layer(torch.cat([wide[:, :words], own, wide[:, -words:]], dim=2))
        return gelu(vectors)


def _segment_sums(terms: Tensor) -> Tensor:
    """From (..., word) to (..., first, last)."""
    sums = terms.cumsum(dim=-1)
    return sums[..., None, :] - (sums - terms)[..., :, None]


def _bumps(width: Tensor) -> Tensor:
    """Each width's shares in a few typical ones, between which an end's term is interpolated."""
    place = width.clamp(min=1).log() / log(MOST_WORDS) * (WIDTH_BUMPS - 1)
    return (1 - (place[..., None] - torch.arange(WIDTH_BUMPS)).abs()).clamp(min=0)
