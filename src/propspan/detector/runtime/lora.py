"""Low-rank adapters: a small learned update to each frozen linear layer (Hu et al., 2021)."""

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

SCALE = 2.0


class Adapted(nn.Module):
    """A frozen linear layer, plus an update of low rank that starts at zero."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(
            torch.randn(rank, frozen.in_features) / (3 * frozen.in_features) ** 0.5
        )
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(end_dim=-2)
        outputs = torch.addmm(self.frozen(rows), linear(rows, self.down), self.up.T, alpha=SCALE)
        return outputs.view(*inputs.shape[:-1], -1)


def add_adapters(module: nn.Module, rank: int) -> None:
    """Give each linear layer in a module an adapter."""
    for name, child in list(module.named_modules()):
        if isinstance(child, nn.Linear):
            module.set_submodule(name, Adapted(child, rank))


@torch.no_grad()
def merge_adapters(module: nn.Module) -> None:
    """Fold each update into its layer, after which it costs nothing."""
    for name, child in list(module.named_modules()):
        if isinstance(child, Adapted):
            # Not in place: that would pin a copy of the mapped file's pages in memory.
            weight = child.frozen.weight
            weight.data = weight.addmm(child.up, child.down, alpha=SCALE)
            module.set_submodule(name, child.frozen)
