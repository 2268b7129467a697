"""What training the span model and the technique model have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from propspan.core.document import Document
from propspan.systems.shared.enumeration.network import Encodable, SpanNetwork
from propspan.systems.shared.enumeration.settings import SpanSettings
from propspan.systems.shared.enumeration.terms import Terms, save_terms
from propspan.systems.shared.enumeration.words import Words
from propspan.training.run import Run
from propspan.training.system import Learner


@dataclass(frozen=True)
class ArticleExample:
    """A whole article, with the spans to learn from in it and their targets."""

    article: Encodable
    spans: Tensor  # (span, first word and the word after its last)
    targets: Tensor  # (span, class)

    def __len__(self) -> int:
        return self.article.words


class SpanLearner(Learner[ArticleExample]):
    """Trains a SpanNetwork on whole articles. A subclass chooses the spans and the loss."""

    def __init__(self, settings: SpanSettings, classes: int) -> None:
        super().__init__()
        self.network = SpanNetwork(settings, classes)

    @abstractmethod
    def label(self, document: Document, words: Words) -> tuple[Tensor, Tensor]:
        """Give an article's spans to learn from, and their targets."""

    @abstractmethod
    def error(self, logits: Tensor, targets: Tensor) -> Tensor:
        """Give the loss, summed over the spans."""

    def examples(self, documents: Sequence[Document]) -> list[ArticleExample]:
        examples = []
        for document in documents:
            words = Words(document.text)
            spans, targets = self.label(document, words)
            if len(spans):
                examples.append(
                    ArticleExample(self.network.prepare(document.text, words), spans, targets)
                )
        return examples

    def loss(self, batch: list[ArticleExample]) -> Tensor:
        logits = torch.cat([self.network(e.article).logits(e.spans) for e in batch])
        targets = torch.cat([example.targets for example in batch]).to(self.device)
        return self.error(logits, targets) / len(targets)

    def unseen(self, run: Run) -> list[Document]:
        """List the articles that the run does not learn from, and whose terms it keeps."""
        return [document for split in run.corpus.predicted.values() for document in split]

    def read(self, documents: Sequence[Document]) -> dict[str, Terms]:
        """Compute each article's terms. One without a word has no spans, and is left out."""
        return {
            document.id: self.network(self.network.prepare(document.text, words))
            for document in documents
            if (words := Words(document.text))
        }

    def report(self, run: Run, output: Path, epoch: int) -> None:
        """Keep the terms, with which later jobs score any span and need no encoder."""
        save_terms(self.read(self.unseen(run)), output, epoch)
