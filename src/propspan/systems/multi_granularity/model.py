"""Classify sentences and tag their tokens together, as Da San Martino et al. (2019) did.

One head classifies the sentence from [CLS], and another labels each token. The sentence's logits
pass through a gate that multiplies all its token logits, so that it can learn to silence a sentence
that looks harmless. The loss is a weighted sum of the two heads' losses.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, one_hot

from propspan.core.document import Document, Prediction
from propspan.nn.batching import map_in_batches
from propspan.nn.feature_layers import FeatureLogits
from propspan.systems.multi_granularity import Settings
from propspan.systems.sentences import flag_sentences
from propspan.systems.shared.tagger import PieceExample, Tagger
from propspan.training.loop import fit
from propspan.training.run import Run


class MultiGranularity(Tagger):
    """A tagger whose sentence classifier gates its token classifier."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__(run, settings.encoder, settings.max_length, settings.dropout)
        self.settings = settings
        self.token_head = nn.Linear(self.encoder.width, 1 + len(self.techniques))
        self.sentence_head = nn.Linear(self.encoder.width, 2)
        self.feature_head = FeatureLogits(self.feature_width, 2) if self.feature_width else None
        self.gate = nn.Linear(2, 1)
        # A ReLU gate that starts shut for every sentence gets no gradient, and never opens.
        nn.init.ones_(self.gate.bias)
        # At an encoder's rate, random weights would stay as drawn. The tokens' far larger loss
        # would then open the gate by driving every sentence into one class.
        nn.init.zeros_(self.gate.weight)

    def forward(self, batch: list[PieceExample]) -> tuple[Tensor, Tensor]:
        """Give sentence logits as (piece, 2), and gated token logits as (piece, token, label)."""
        cls, vectors, features = self.encode(batch)
        sentences = self.sentence_head(cls).float()
        if self.feature_head:
            sentences = sentences + self.feature_head(features)
        activation = torch.relu if self.settings.gate == "relu" else torch.sigmoid
        gates = activation(self.gate(sentences).float())  # (piece, 1)
        return sentences, gates.unsqueeze(2) * self.token_head(vectors)

    def loss(self, batch: list[PieceExample]) -> Tensor:
        sentences, tokens = self(batch)
        flags = torch.tensor([int(example.piece.flagged) for example in batch], device=self.device)
        sentence_loss = binary_cross_entropy_with_logits(sentences, one_hot(flags, 2).float())
        share = self.settings.token_loss_share
        return share * self.token_loss(tokens, batch) + (1 - share) * sentence_loss

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        def answer(batch: list[PieceExample]) -> list[tuple[float, list[int]]]:
            sentences, tokens = self(batch)
            # A shut gate leaves all logits 0, and the first of equals is "none".
            labels = self.best_labels(tokens, batch)
            return list(zip(sentences.softmax(dim=1)[:, 1].tolist(), labels, strict=True))

        tagging, examples = self.cut(documents)
        answers = map_in_batches(answer, examples)
        probabilities = [0.0] * sum(len(document.sentences) for document in documents)
        for piece, (probability, _) in zip(tagging.pieces, answers, strict=True):
            probabilities[piece.sentence] = max(probabilities[piece.sentence], probability)
        spans = self.spans(tagging, [labels for _, labels in answers])
        return [
            Prediction(flagged.id, flagged.sentences, found)
            for flagged, found in zip(
                flag_sentences(documents, probabilities, 0.5), spans, strict=True
            )
        ]


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: MultiGranularity(settings, run), settings, run, output)
