import torch

from propspan.nn.pooling import range_means


def test_means_and_gradients_are_those_of_slices():
    rows = torch.randn(9, 3, generator=torch.Generator().manual_seed(0), requires_grad=True)
    ranges = [range(4, 9), range(1), range(3, 6), range(3, 6)]
    ours = range_means(rows, ranges)
    plain = torch.stack([rows[part.start : part.stop].mean(dim=0) for part in ranges])
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(
        *(torch.autograd.grad(m.square().sum(), rows) for m in (ours, plain))
    )
