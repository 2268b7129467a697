"""What the systems that label tokens have in common."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from propspan.core.document import Document, Prediction, Span
from propspan.nn.encoder import Encoder, padded
from propspan.nn.feature_layers import Standardise
from propspan.systems.shared.tagging import Piece, Tag, Tagging
from propspan.training.run import Run
from propspan.training.system import System


@dataclass(frozen=True)
class Example:
    piece: Piece
    features: Tensor
    """Its sentence's. Empty if the experiment names none."""

    def __len__(self) -> int:
        return len(self.piece)


class Tagger(System[Example]):
    """Its labels are none and the techniques, unless `labels` and `tags` say otherwise."""

    def __init__(self, run: Run, encoder: str, max_length: int, dropout: float) -> None:
        super().__init__()
        self.run, self.max_length, self.techniques = run, max_length, run.corpus.techniques
        self.encoder = Encoder(encoder)
        self.dropout = nn.Dropout(dropout)
        self.standardise = Standardise(run.features(run.corpus.train))
        self.feature_width = self.standardise.width

    def labels(self, piece: Piece) -> list[int]:
        """What to learn for each token."""
        return [label for label, _ in piece.tags]

    def tags(self, piece: Piece, labels: list[int]) -> list[Tag]:
        """The inverse. With no label for a beginning, neighbours of one technique are one span."""
        return [(label, False) for label in labels]

    def examples(self, documents: Sequence[Document]) -> list[Example]:
        tagging, examples = self.cut(documents)
        self.notes |= tagging.count_lost_spans(
            [self.tags(p, self.labels(p)) for p in tagging.pieces]
        )
        return examples

    def cut(self, documents: Sequence[Document]) -> tuple[Tagging, list[Example]]:
        tagging = Tagging(documents, self.encoder, self.techniques, self.max_length)
        features = torch.from_numpy(self.run.features(documents))
        return tagging, [Example(piece, features[piece.sentence]) for piece in tagging.pieces]

    def encode(self, batch: list[Example]) -> tuple[Tensor, Tensor, Tensor]:
        """[CLS] as (piece, width), tokens as (piece, token, width), and (piece, feature)."""
        cls, vectors = self.encoder.read([example.piece.ids for example in batch])
        features = self.standardise(torch.stack([example.features for example in batch]))
        return self.dropout(cls), self.dropout(vectors), features

    def targets(self, batch: list[Example]) -> tuple[Tensor, Tensor]:
        """The labels as (piece, token), and their mask."""
        return padded([self.labels(example.piece) for example in batch], 0, self.device)

    def token_loss(self, logits: Tensor, batch: list[Example]) -> Tensor:
        labels, mask = self.targets(batch)
        return cross_entropy(logits[mask].float(), labels[mask])

    def best_labels(self, logits: Tensor, batch: list[Example]) -> list[list[int]]:
        rows = logits.argmax(dim=2).tolist()
        return [row[: len(example)] for row, example in zip(rows, batch, strict=True)]

    def spans(self, tagging: Tagging, labels: list[list[int]]) -> list[tuple[Span, ...]]:
        return tagging.spans(list(map(self.tags, tagging.pieces, labels)))

    def predictions(self, tagging: Tagging, labels: list[list[int]]) -> list[Prediction]:
        found = zip(tagging.documents, self.spans(tagging, labels), strict=True)
        return [Prediction(document.id, spans=spans) for document, spans in found]
