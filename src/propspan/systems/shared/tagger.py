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
class PieceExample:
    """A piece of a sentence to tag, with that sentence's features."""

    piece: Piece
    features: Tensor
    """The features of the piece's sentence. They are empty if the experiment names none."""

    def __len__(self) -> int:
        return len(self.piece)


class Tagger(System[PieceExample]):
    """An encoder whose subclass gives each token a label.

    By default, label 0 is no technique and label n is the nth. A subclass with another scheme, such
    as BIO, overrides `labels` and `tags`.
    """

    def __init__(self, run: Run, encoder: str, max_length: int, dropout: float) -> None:
        super().__init__()
        self.run, self.max_length, self.techniques = run, max_length, run.corpus.techniques
        self.encoder = Encoder(encoder)
        self.dropout = nn.Dropout(dropout)
        self.standardise = Standardise(run.features(run.corpus.train))
        self.feature_width = self.standardise.width

    def labels(self, piece: Piece) -> list[int]:
        """Give the label to learn for each token of a piece."""
        return [label for label, _ in piece.tags]

    def tags(self, piece: Piece, labels: list[int]) -> list[Tag]:
        """Turn a piece's labels back into tags.

        The default labels do not mark where a span begins, so neighbouring tokens of one technique
        become one span.
        """
        return [(label, False) for label in labels]

    def examples(self, documents: Sequence[Document]) -> list[PieceExample]:
        tagging, examples = self.cut(documents)
        self.notes |= tagging.count_lost_spans(
            [self.tags(p, self.labels(p)) for p in tagging.pieces]
        )
        return examples

    def cut(self, documents: Sequence[Document]) -> tuple[Tagging, list[PieceExample]]:
        """Cut documents into examples. The Tagging can join their labels into spans again."""
        tagging = Tagging(documents, self.encoder, self.techniques, self.max_length)
        features = torch.from_numpy(self.run.features(documents))
        return tagging, [PieceExample(piece, features[piece.sentence]) for piece in tagging.pieces]

    def encode(self, batch: list[PieceExample]) -> tuple[Tensor, Tensor, Tensor]:
        """Give [CLS] as (piece, width), tokens as (piece, token, width), and (piece, feature)."""
        cls, vectors = self.encoder.read([example.piece.ids for example in batch])
        features = self.standardise(torch.stack([example.features for example in batch]))
        return self.dropout(cls), self.dropout(vectors), features

    def targets(self, batch: list[PieceExample]) -> tuple[Tensor, Tensor]:
        """Give the gold labels as (piece, token), and the mask of real tokens."""
        return padded([self.labels(example.piece) for example in batch], 0, self.device)

    def token_loss(self, logits: Tensor, batch: list[PieceExample]) -> Tensor:
        """Give the mean cross-entropy over the batch's tokens."""
        labels, mask = self.targets(batch)
        return cross_entropy(logits[mask].float(), labels[mask])

    def best_labels(self, logits: Tensor, batch: list[PieceExample]) -> list[list[int]]:
        """Give each token's likeliest label, without the padding."""
        rows = logits.argmax(dim=2).tolist()
        return [row[: len(example)] for row, example in zip(rows, batch, strict=True)]

    def spans(self, tagging: Tagging, labels: list[list[int]]) -> list[tuple[Span, ...]]:
        """Join the pieces' labels into each document's spans."""
        return tagging.spans(list(map(self.tags, tagging.pieces, labels, strict=True)))

    def predictions(self, tagging: Tagging, labels: list[list[int]]) -> list[Prediction]:
        """Join the pieces' labels into each document's prediction."""
        found = zip(tagging.documents, self.spans(tagging, labels), strict=True)
        return [Prediction(document.id, spans=spans) for document, spans in found]
