"""A conditional random field over BIO tags, on pytorch-crf.

This layer adds three things to the library's. It forbids illegal transitions, it computes in
float32 because long sums overflow half precision, and it never waits for the GPU within a sequence.
"""

import torch
from torch import Tensor, nn
from torchcrf import CRF

FORBIDDEN = -10_000.0
"""The score of an illegal transition: so low that no path with one has any probability."""


class BioCRF(nn.Module):
    """A CRF in which tag 0 is outside, an odd tag begins a span, and the next tag continues it.

    Emissions are (sequence, token, tag). Each mask must be true from its first token on and have
    no holes, because pytorch-crf allows no other.
    """

    illegal: Tensor

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.crf = CRF(1 + 2 * labels, batch_first=True)
        illegal = torch.zeros_like(self.crf.transitions, dtype=torch.bool)  # (from, to)
        for inside in range(2, self.crf.num_tags, 2):
            illegal[:, inside] = True
            illegal[inside - 1 : inside + 1, inside] = False
            self.crf.transitions.data[inside - 1 : inside + 1, inside] = 0
        self.register_buffer("illegal", illegal, persistent=False)
        self._forbid_illegal_transitions()

    def loss(self, emissions: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """Give the negative log-likelihood of the tags, as a mean over tokens."""
        self._forbid_illegal_transitions()
        # The library makes an index at each token, which must not have to come from the CPU.
        with emissions.device, torch.autocast(emissions.device.type, enabled=False):
            likelihood: Tensor = self.crf(emissions.float(), tags, mask, reduction="token_mean")
        return -likelihood

    @torch.no_grad()
    def decode(self, emissions: Tensor, mask: Tensor) -> list[list[int]]:
        """Find each sequence's likeliest tags by the Viterbi algorithm.

        The library's own decoder reads each tag back from the device. This one follows all the
        sequences' paths on the device together, and reads them back at the end.
        """
        emissions = emissions.float()
        unchanged = torch.arange(self.crf.num_tags, device=emissions.device)
        scores = self.crf.start_transitions + emissions[:, 0]  # (sequence, tag)
        backpointers = []
        for token in range(1, emissions.shape[1]):
            best, previous = (scores.unsqueeze(2) + self.crf.transitions).max(dim=1)
            is_real = mask[:, token, None]
            scores = torch.where(is_real, best + emissions[:, token], scores)
            backpointers.append(torch.where(is_real, previous, unchanged))

        backwards = [(scores + self.crf.end_transitions).argmax(dim=1, keepdim=True)]
        for previous in reversed(backpointers):
            backwards.append(previous.gather(1, backwards[-1]))
        paths, lengths = torch.cat(backwards[::-1], dim=1).tolist(), mask.sum(dim=1).tolist()
        return [path[:length] for path, length in zip(paths, lengths, strict=True)]

    @torch.no_grad()
    def _forbid_illegal_transitions(self) -> None:
        """Set their scores anew, because weight decay draws them towards zero at each step."""
        self.crf.transitions.masked_fill_(self.illegal, FORBIDDEN)
        self.crf.start_transitions.masked_fill_(self.illegal[0], FORBIDDEN)
