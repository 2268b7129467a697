"""Find spans and their techniques with an encoder and a conditional random field (CRF).

A linear layer scores each token's BIO tags: outside any span, beginning one, or inside one, for
each technique. The CRF adds a learned score for each pair of neighbouring tags, and picks the best
sequence as a whole. A sentence's features, if any, add the same scores to each of its tokens, which
is what joining them to every token's vector amounts to.
"""

from collections.abc import Sequence
from pathlib import Path

from torch import Tensor, nn

from propspan.core.document import Document, Prediction
from propspan.nn.batching import map_in_batches
from propspan.nn.crf import BioCRF
from propspan.nn.feature_layers import FeatureLogits
from propspan.systems.crf_tagger import Settings
from propspan.systems.shared.tagger import PieceExample, Tagger
from propspan.systems.shared.tagging import Piece, Tag
from propspan.training.loop import fit
from propspan.training.run import Run


class CRFTagger(Tagger):
    """A tagger with BIO labels, which it decodes with a CRF."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__(run, settings.encoder, settings.max_length, settings.dropout)
        self.oversampling = settings.oversampling
        tags = 1 + 2 * len(self.techniques)
        self.head = nn.Linear(self.encoder.width, tags)
        self.feature_head = FeatureLogits(self.feature_width, tags) if self.feature_width else None
        self.crf = BioCRF(len(self.techniques))

    def forward(self, batch: list[PieceExample]) -> Tensor:
        """Score the tags as (piece, token, tag), without the special tokens."""
        _, vectors, features = self.encode(batch)
        emissions: Tensor = self.head(vectors).float()
        if self.feature_head:
            emissions = emissions + self.feature_head(features).unsqueeze(1)
        return emissions

    def labels(self, piece: Piece) -> list[int]:
        return [2 * label - begins if label else 0 for label, begins in piece.tags]

    def tags(self, piece: Piece, labels: list[int]) -> list[Tag]:
        return [((label + 1) // 2, label % 2 == 1) for label in labels]

    def examples(self, documents: Sequence[Document]) -> list[PieceExample]:
        examples = super().examples(documents)
        return examples + [e for e in examples if e.piece.flagged] * (self.oversampling - 1)

    def loss(self, batch: list[PieceExample]) -> Tensor:
        return self.crf.loss(self(batch), *self.targets(batch))

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        def decode(batch: list[PieceExample]) -> list[list[int]]:
            _, mask = self.targets(batch)
            return self.crf.decode(self(batch), mask)

        tagging, examples = self.cut(documents)
        return self.predictions(tagging, map_in_batches(decode, examples))


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: CRFTagger(settings, run), settings, run, output)
