"""A semi-Markov conditional random field over one sentence's words (Sarawagi and Cohen, 2004).

A way to mark a sentence is a set of segments that do not overlap, and its weight is the exponential
of their scores' sum. Scores are (..., first word, last word), and minus infinity rules a segment
out.

The gaps between words are the nodes of a graph, in which a segment or an unmarked word is an edge,
and a way to mark the sentence is a path. With the edges' weights in a matrix A, the weights of all
paths add up to the inverse of I - A. So one triangular solve replaces the usual loop over words.
"""

import torch
from torch import Tensor
from torch.nn.functional import pad

MOST_WORDS = 96
MOST_SCORE_PER_WORD = 6.0
"""With MOST_WORDS, this keeps the sum over all paths under e^670, which float64 holds."""


def log_likelihood(scores: Tensor, marked: Tensor) -> Tensor:
    """The log probability that exactly the segments are marked for which `marked` is 1.

    It is linear in `marked`. So given a teacher's marginals, it is the expectation under them.
    """
    scores = _bounded(scores)
    total = _paths_to_end(_system(scores.exp()))[..., 0]
    return (scores.where(marked > 0, 0) * marked).sum(dim=(-2, -1)) - total.log()


def marginals(scores: Tensor) -> Tensor:
    """The probability of each segment, over all ways to mark the sentence."""
    weights = _bounded(scores).exp()
    system = _system(weights)
    # Paths from the start are the paths to the end in the mirrored graph.
    before = _paths_to_end(system.mT.flip(-2, -1)).flip(-1)
    after = _paths_to_end(system)
    shares = before[..., :-1] / after[..., :1]
    return (shares[..., :, None] * weights * after[..., None, 1:]).float()


def widths(words: int) -> Tensor:
    """Each segment's number of words, which is under 1 where it would end before it starts."""
    places = torch.arange(words)
    return places - places[:, None] + 1


def _bounded(scores: Tensor) -> Tensor:
    return scores.clamp(max=MOST_SCORE_PER_WORD * widths(scores.shape[-1])).double()


def _system(weights: Tensor) -> Tensor:
    """I - A without its diagonal of ones. An unmarked word has a weight of 1."""
    return pad(-weights - torch.eye(weights.shape[-1]), (1, 0, 0, 1))


def _paths_to_end(system: Tensor) -> Tensor:
    """For each gap, the summed weights of the paths from there to the last gap."""
    last = torch.zeros_like(system[..., :1])
    last[..., -1, 0] = 1
    paths: Tensor = torch.linalg.solve_triangular(system, last, upper=True, unitriangular=True)
    return paths[..., 0]
