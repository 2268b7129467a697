"""Classify sentences with a fine-tuned encoder.

Each sentence is encoded alone, and a linear layer on its [CLS] vector gives two logits. Trained on
the essays, the same system is the argumentation classifier whose vectors serve others as features.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from propspan.core.document import Document, Prediction
from propspan.nn.batching import map_in_batches
from propspan.nn.encoder import Encoder
from propspan.systems.sentence_classifier import Settings
from propspan.systems.sentences import Example, flag_sentences, flags_of, texts_of
from propspan.training.loop import fit
from propspan.training.run import Run
from propspan.training.system import System


class SentenceClassifier(System[Example]):
    """An encoder with dropout and a linear layer on [CLS]."""

    def __init__(self, settings: Settings, outputs: int = 2) -> None:
        super().__init__()
        self.settings = settings
        self.encoder = Encoder(settings.encoder)
        self.head = nn.Sequential(
            nn.Dropout(settings.dropout), nn.Linear(self.encoder.width, outputs)
        )

    def forward(self, sentences: list[list[int]]) -> Tensor:
        logits: Tensor = self.head(self.encoder.summaries(sentences))
        return logits.float()

    def examples(self, documents: Sequence[Document]) -> list[Example]:
        return list(map(Example, self._tokenize(documents), flags_of(documents), strict=True))

    def loss(self, batch: list[Example]) -> Tensor:
        targets = torch.tensor([int(example.flagged) for example in batch], device=self.device)
        return cross_entropy(self([example.ids for example in batch]), targets)

    def probabilities(self, sentences: list[list[int]]) -> list[float]:
        """Give each tokenized sentence's probability of the positive class."""
        return list(self(sentences).softmax(dim=1)[:, 1].tolist())

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        probabilities = map_in_batches(self.probabilities, self._tokenize(documents))
        return flag_sentences(documents, probabilities, self.settings.threshold)

    def _tokenize(self, documents: Sequence[Document]) -> list[list[int]]:
        return self.encoder.tokenize(texts_of(documents), self.settings.max_length)


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: SentenceClassifier(settings), settings, run, output)
