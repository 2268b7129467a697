"""The contract between a neural system and the training loop."""

from abc import ABC, abstractmethod
from collections.abc import Sequence, Sized
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor, nn

from propspan.core.document import Document, Prediction
from propspan.training.run import Run


class Learner[Example: Sized](nn.Module, ABC):
    """A model that the training loop can fit.

    A learner chooses its own type of example. The loop asks only for an example's length, so that
    it can batch examples of similar length.
    """

    def __init__(self) -> None:
        super().__init__()
        self.notes: dict[str, float] = {}
        """Figures for the run's record, such as how much gold the system cannot represent."""

    @abstractmethod
    def examples(self, documents: Sequence[Document]) -> list[Example]:
        """Turn documents into the examples to learn from."""

    @abstractmethod
    def loss(self, batch: list[Example]) -> Tensor:
        """Give the batch's loss, as one number."""

    @abstractmethod
    def report(self, run: Run, output: Path, epoch: int) -> None:
        """Write what the run keeps of a listed epoch."""

    def draw(self, examples: list[Example], random: Random) -> list[Example]:
        """Choose one epoch's examples. There must be as many as were given."""
        return examples

    def parameter_groups(self) -> list[dict[str, Any]]:
        """Give the optimizer's groups: the pretrained parameters, and those of new layers.

        A group without "lr" takes the experiment's `learning_rate`. One that is marked "is_new"
        takes its `head_learning_rate`, if that is set.
        """
        # Every model of transformers has this method, and asking so spares importing the library.
        models = [module for module in self.modules() if hasattr(module, "save_pretrained")]
        pretrained = {parameter for model in models for parameter in model.parameters()}
        learned = [parameter for parameter in self.parameters() if parameter.requires_grad]
        return [
            {"params": [p for p in learned if p in pretrained]},
            {"params": [p for p in learned if p not in pretrained], "is_new": True},
        ]

    @property
    def device(self) -> torch.device:
        """The device that holds the model's weights."""
        return next(self.parameters()).device


class System[Example: Sized](Learner[Example]):
    """A learner that predicts as it stands, with nothing to tune afterwards."""

    @abstractmethod
    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        """Give one prediction for each document, in order."""

    def report(self, run: Run, output: Path, epoch: int) -> None:
        run.predict(output, epoch, self.predict)
