"""Find spans by classifying every short span of an article, as Basseto et al. did.

A candidate is positive if it has exactly the words of a gold span. Few are, so the loss weighs them
up. Training stores each word's terms (see `shared.enumeration.terms`), from which the tuning job
chooses a threshold and predicts without the encoder.
"""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.data.corpora.splits import hold_out
from propspan.systems.shared.enumeration.candidates import as_spans, candidates_of
from propspan.systems.shared.enumeration.learner import ArticleExample, SpanLearner
from propspan.systems.shared.enumeration.words import Words
from propspan.systems.span_enumeration import Settings
from propspan.training.loop import fit
from propspan.training.run import Run


class SpanFinder(SpanLearner):
    """A binary classifier of candidate spans."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, classes=1)
        self.settings = settings

    def label(self, document: Document, words: Words) -> tuple[Tensor, Tensor]:
        candidates = candidates_of(words, self.settings.max_width)
        gold = as_spans(map(words.within, document.spans))
        as_number = torch.tensor([len(words) + 1, 1])
        return candidates, torch.isin(candidates @ as_number, gold @ as_number)[:, None].float()

    def examples(self, documents: Sequence[Document]) -> list[ArticleExample]:
        left_out = {document.id for document in self._left_out(documents)}
        examples = super().examples([d for d in documents if d.id not in left_out])
        candidates = sum(len(example.targets) for example in examples)
        gold = sum(int(example.targets.sum()) for example in examples)
        if not gold:
            raise UserError(f"No training span has at most {self.settings.max_width} words")
        weight = (candidates / gold) ** (0.5 if self.settings.positive_weight == "root" else 1)
        self.notes |= {"candidates": candidates, "gold_candidates": gold, "positive_weight": weight}
        return examples

    def error(self, logits: Tensor, targets: Tensor) -> Tensor:
        weight = logits.new_tensor(self.notes["positive_weight"])
        return binary_cross_entropy_with_logits(logits, targets, pos_weight=weight, reduction="sum")

    def unseen(self, run: Run) -> list[Document]:
        return super().unseen(run) + self._left_out(run.corpus.train)

    def _left_out(self, documents: Sequence[Document]) -> list[Document]:
        half = self.settings.leave_out_half
        return hold_out(documents, 0.5)[half - 1] if half else []


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: SpanFinder(settings), settings, run, output)
