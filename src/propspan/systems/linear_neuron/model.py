from pathlib import Path

from torch import Tensor
from torch.nn.functional import mse_loss

from propspan.systems.linear_neuron import Settings
from propspan.systems.sentence_classifier.model import SentenceClassifier
from propspan.systems.sentences import Example
from propspan.training.loop import fit
from propspan.training.run import Run


class LinearNeuron(SentenceClassifier):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, outputs=1)

    def loss(self, batch: list[Example]) -> Tensor:
        outputs = self([example.ids for example in batch])[:, 0]
        return mse_loss(outputs, outputs.new_tensor([example.flagged for example in batch]))

    def probabilities(self, sentences: list[list[int]]) -> list[float]:
        return list(self(sentences)[:, 0].clamp(0, 1).tolist())


def train(output: Path, settings: Settings, run: Run) -> None:
    fit(lambda: LinearNeuron(settings), settings, run, output)
