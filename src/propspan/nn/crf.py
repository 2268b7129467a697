"""pytorch-crf for BIO tags, kept from illegal transitions and from half precision."""

import torch
from torch import Tensor, nn
from torchcrf import CRF

FORBIDDEN = -10_000.0
"""So low that such a path has no probability, and hence no gradient that could lift it."""


class BioCRF(nn.Module):
    """Tag 0 is outside, an odd tag begins a span, and the even tag after it continues that span.

    Each mask must be true from its first step on and have no holes: pytorch-crf allows no other.
    """

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.crf = CRF(1 + 2 * labels, batch_first=True)
        with torch.no_grad():
            for inside in range(2, self.crf.num_tags, 2):
                self.crf.start_transitions[inside] = FORBIDDEN
                self.crf.transitions[:, inside] = FORBIDDEN
                self.crf.transitions[inside - 1 : inside + 1, inside] = 0

    def loss(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        with torch.autocast(emissions.device.type, enabled=False):
            likelihood: Tensor = self.crf(emissions.float(), tags, mask, reduction="token_mean")
        return -likelihood

    def decode(self, emissions: Tensor, mask: Tensor) -> list[list[int]]:
        with torch.autocast(emissions.device.type, enabled=False):
            return list(self.crf.decode(emissions.float(), mask))
