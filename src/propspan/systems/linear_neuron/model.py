"""Classify sentences with one linear output, as Mapes et al. (2019) did.

This is the sentence classifier with one output in place of a softmax over two. It learns the label,
0 or 1, by squared error, and its output is clamped to that range to serve as a probability.
"""

from pathlib import Path

from torch import Tensor
from torch.nn.functional import mse_loss

from propspan.systems.linear_neuron import Settings
from propspan.systems.sentence_classifier.model import SentenceClassifier
from propspan.systems.sentences import Example
from propspan.training.loop import fit
from propspan.training.run import Run


class LinearNeuron(SentenceClassifier):
    """A fine-tuned encoder that regresses on the sentence's label."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, outputs=1)

    def loss(self, batch: list[Example]) -> Tensor:
        outputs = self([example.ids for example in batch])[:, 0]
        return mse_loss(outputs, outputs.new_tensor([example.flagged for example in batch]))

    def probabilities(self, sentences: list[list[int]]) -> list[float]:
        return list(self(sentences)[:, 0].clamp(0, 1).tolist())


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: LinearNeuron(settings), settings, run, output)
