"""The baseline for sentences: a linear layer on a frozen encoder's [CLS] vector.

An earlier job has cached the vectors, so an example is one vector and no encoder runs here. A
subclass can change the inputs and the head.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from propspan.core.document import Document, Prediction
from propspan.data.features.store import Matrix
from propspan.systems.frozen_linear import Settings
from propspan.systems.sentences import flag_sentences, flags_of
from propspan.training.loop import fit
from propspan.training.run import Run
from propspan.training.system import System

LabelledVector = tuple[Tensor, bool]


class FrozenLinear(System[LabelledVector]):
    """A head that gives one logit from a sentence's cached vector."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__()
        self.settings = settings
        self.run = run
        self.head: nn.Module = nn.Linear(self.inputs(run.corpus.train[:1]).shape[1], 1)

    def inputs(self, documents: Sequence[Document]) -> Matrix:
        """Give the head's input, with a row for each sentence of the documents."""
        return self.run.vectors(documents)

    def forward(self, vectors: Tensor) -> Tensor:
        logits: Tensor = self.head(vectors.to(self.device))
        return logits.float().squeeze(1)

    def examples(self, documents: Sequence[Document]) -> list[LabelledVector]:
        vectors = torch.from_numpy(self.inputs(documents))
        return list(zip(vectors, flags_of(documents), strict=True))

    def loss(self, batch: list[LabelledVector]) -> Tensor:
        vectors, flags = zip(*batch, strict=True)
        logits = self(torch.stack(vectors))
        return binary_cross_entropy_with_logits(logits, logits.new_tensor(flags))

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        probabilities = self(torch.from_numpy(self.inputs(documents))).sigmoid()
        return flag_sentences(documents, probabilities.tolist(), self.settings.threshold)


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: FrozenLinear(settings, run), settings, run, output)
