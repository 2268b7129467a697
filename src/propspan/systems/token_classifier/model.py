"""Find spans and their techniques with a softmax over each token.

Neighbouring tokens of one technique form a span. Two settings give Yoosuf and Yang's (2019) tagger:
a label of its own for a word's later tokens, so that its first token decides the word, and drawing
sentences with propaganda more often.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from torch import Tensor, nn

from propspan.core.document import Document, Prediction
from propspan.nn.batching import map_in_batches
from propspan.systems.shared.tagger import PieceExample, Tagger
from propspan.systems.shared.tagging import Piece, Tag
from propspan.systems.token_classifier import Settings
from propspan.training.loop import fit
from propspan.training.run import Run


class TokenClassifier(Tagger):
    """A tagger that labels each token on its own."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__(run, settings.encoder, settings.max_length, settings.dropout)
        self.settings = settings
        self.continuation = 1 + len(self.techniques)
        self.head = nn.Linear(self.encoder.width, self.continuation + settings.continuation_label)

    def forward(self, batch: list[PieceExample]) -> Tensor:
        _, vectors, _ = self.encode(batch)
        logits: Tensor = self.head(vectors)
        return logits

    def labels(self, piece: Piece) -> list[int]:
        labels = super().labels(piece)
        if not self.settings.continuation_label:
            return labels
        pairs = zip(labels, piece.starts_word, strict=True)
        return [label if starts_word else self.continuation for label, starts_word in pairs]

    def tags(self, piece: Piece, labels: list[int]) -> list[Tag]:
        if self.settings.continuation_label:
            labels = list(labels)
            for index, starts_word in enumerate(piece.starts_word):
                if not starts_word:
                    labels[index] = labels[index - 1]
        return super().tags(piece, labels)

    def draw(self, examples: list[PieceExample], random: Random) -> list[PieceExample]:
        if not (weights := self.settings.sampling_weights):
            return examples
        return random.choices(
            examples, [weights[e.piece.flagged] for e in examples], k=len(examples)
        )

    def loss(self, batch: list[PieceExample]) -> Tensor:
        return self.token_loss(self(batch), batch)

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        tagging, examples = self.cut(documents)
        labels = map_in_batches(
            lambda batch: self.best_labels(self(batch)[..., : self.continuation], batch), examples
        )
        return self.predictions(tagging, labels)


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: TokenClassifier(settings, run), settings, run, output)
