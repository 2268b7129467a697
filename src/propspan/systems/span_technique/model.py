"""Name techniques with the span network of Basseto et al.

The plain model learns from the gold spans. The second stage of their cascade learns from what a
span model proposes, most of which is wrong, so it has one more class with which to refuse a
candidate. Both store each word's terms, from which the tuning job predicts.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, one_hot

from propspan.core.document import Document
from propspan.systems.shared.enumeration.candidates import as_spans, intersection_over_union
from propspan.systems.shared.enumeration.learner import ArticleExample, SpanLearner
from propspan.systems.shared.enumeration.proposals import Proposals
from propspan.systems.shared.enumeration.terms import load_terms
from propspan.systems.shared.enumeration.words import Words
from propspan.systems.span_technique import Settings
from propspan.training.loop import fit
from propspan.training.run import Run


class GoldSpanClassifier(SpanLearner):
    """A softmax over the techniques, trained on the gold spans."""

    def __init__(
        self, settings: Settings, techniques: Sequence[str], extra_classes: int = 0
    ) -> None:
        super().__init__(settings, len(techniques) + extra_classes)
        self.techniques = techniques

    def label(self, document: Document, words: Words) -> tuple[Tensor, Tensor]:
        gold = [span for span in document.spans if span.technique and words.within(span)]
        labels = torch.tensor([self.techniques.index(s.technique) for s in gold], dtype=torch.long)
        return as_spans(map(words.within, gold)), one_hot(labels, len(self.techniques)).float()

    def error(self, logits: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(logits, targets, reduction="sum")


class CascadeClassifier(GoldSpanClassifier):
    """A softmax over the techniques and, last, "Not Propaganda", trained on proposed spans."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__(settings, run.corpus.techniques, extra_classes=1)
        self.settings = settings
        # A proposer keeps terms only for articles that it never saw, so none is memorised.
        self.proposed = {
            id: terms
            for folder in run.others["proposers"]
            for id, terms in load_terms(folder).items()
        }
        self.weights = class_weights(run.corpus.train, self.techniques, settings.match_share)

    def label(self, document: Document, words: Words) -> tuple[Tensor, Tensor]:
        candidates = as_spans([])
        if terms := self.proposed.get(document.id):
            candidates = Proposals.of(document.text, terms).above(self.settings.candidate_threshold)
        return candidates, match(
            candidates, *super().label(document, words), self.settings.least_iou
        )

    def examples(self, documents: Sequence[Document]) -> list[ArticleExample]:
        examples = super().examples(documents)
        candidates = sum(len(example.targets) for example in examples)
        rejected = sum(int(example.targets[:, -1].sum()) for example in examples)
        self.notes |= {"candidates": candidates, "matched_candidates": candidates - rejected}
        return examples

    def error(self, logits: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(logits, targets, self.weights.to(logits.device), reduction="sum")


def match(candidates: Tensor, gold: Tensor, techniques: Tensor, least_iou: float) -> Tensor:
    """Give each candidate the techniques of the gold spans that fit it best, or else none.

    Both kinds of span are measured in words. The authors compared words with characters here.
    """
    fits = intersection_over_union(candidates, gold)  # (candidate, gold span)
    # A last column stands for "Not Propaganda", and wins where nothing else fits well enough.
    fits = torch.cat([fits * (fits >= least_iou), torch.full((len(fits), 1), least_iou / 2)], dim=1)
    best = (fits == fits.amax(dim=1, keepdim=True)).float()
    labels: Tensor = torch.block_diag(techniques, torch.ones(1, 1))
    return best / best.sum(dim=1, keepdim=True) @ labels


def class_weights(
    documents: Sequence[Document], techniques: Sequence[str], match_share: float
) -> Tensor:
    """Weigh each class by 1 minus its expected share of the candidates (section 4.2.3)."""
    counts = Counter(span.technique for document in documents for span in document.spans)
    shares = [match_share * counts[name] / counts.total() for name in techniques]
    return 1 - torch.tensor([*shares, 1 - match_share])


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""

    def build() -> GoldSpanClassifier:
        if settings.proposers:
            return CascadeClassifier(settings, run)
        return GoldSpanClassifier(settings, run.corpus.techniques)

    fit(build, settings, run, output)
