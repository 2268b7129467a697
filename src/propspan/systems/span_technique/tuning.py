"""The job after training: classify the gold spans and, behind a span model, those that it finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch

from propspan.core.document import Document, Prediction, Span
from propspan.nn.ranking import name_techniques
from propspan.scoring.metrics import score_flc
from propspan.systems.shared.enumeration.candidates import as_ranges, as_spans, united
from propspan.systems.shared.enumeration.proposals import THRESHOLDS, Proposals
from propspan.systems.shared.enumeration.terms import Terms, load_terms
from propspan.systems.shared.enumeration.words import Words
from propspan.systems.span_technique import Settings
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run
from propspan.training.thresholds import best_threshold

ACCEPTANCES = (0.0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95)
"""The least probability of propaganda for the cascade to keep a span. 0 is the paper's rule."""


class Choice(NamedTuple):
    """How a chain turns the two models' scores into spans."""

    threshold: float
    """The span model's."""
    unite: bool
    """Whether candidates that overlap are united first, or each is judged alone."""
    acceptance: float


@dataclass(frozen=True)
class Chain:
    """A span model and a technique model, each as its terms."""

    proposals: dict[str, Proposals]
    terms: dict[str, Terms]
    techniques: Sequence[str]
    is_cascade: bool

    def find(self, article: str, threshold: float, unite: bool) -> list[Span]:
        """Propose an article's spans, name their techniques, and drop any that are refused."""
        proposals = self.proposals[article]
        spans = proposals.above(threshold)
        if not len(spans):
            return []
        spans = united(spans) if unite else spans
        probabilities = self.terms[article].logits(spans).softmax(dim=1)
        labels = probabilities.argmax(dim=1).tolist()
        confidences = probabilities[:, : len(self.techniques)].sum(dim=1).tolist()
        return [
            Span(*proposals.words.extent(words), self.techniques[label], round(confidence, 4))
            for words, label, confidence in zip(as_ranges(spans), labels, confidences, strict=True)
            if label < len(self.techniques)
        ]

    def choose(self, documents: Sequence[Document], least: float) -> tuple[float, Choice]:
        """Find the choice with the best FLC score, among the thresholds from `least` up.

        The plain chain has the same choices as the cascade, except that it cannot refuse a span.
        """
        gold = {document.id: document.spans for document in documents}

        def f1(found: dict[str, list[Span]], acceptance: float) -> float:
            kept = {id: _accepted(spans, acceptance) for id, spans in found.items()}
            return score_flc(kept, gold).official.f1

        acceptances = ACCEPTANCES if self.is_cascade else (0.0,)
        trials = []
        for unite in True, False:
            found = {
                t: {id: self.find(id, t, unite) for id in gold} for t in THRESHOLDS if t >= least
            }
            for acceptance in acceptances:
                score, threshold = best_threshold({t: f1(found[t], acceptance) for t in found})
                trials.append((score, Choice(threshold, unite, acceptance)))
        return max(trials, key=lambda trial: trial[0])


def tune(output: Path, settings: Settings, run: Run, trained: Path) -> None:
    """Predict for each listed epoch, with the choices that do best on validation data."""
    techniques, splits = run.corpus.techniques, run.corpus.predicted
    proposals = {}
    if proposer := run.others.get("tuning.proposer"):
        terms = load_terms(proposer[0])
        proposals = {
            document.id: Proposals.of(document.text, terms.get(document.id))
            for split in splits.values()
            for document in split
        }
    # The cascade has never seen the kind of candidate that lies below its training threshold.
    least = min(settings.candidate_threshold, THRESHOLDS[-1]) if settings.proposers else 0
    tried = []
    for epoch in sorted(settings.epochs):
        chain = Chain(proposals, load_terms(trained, epoch), techniques, bool(settings.proposers))
        found = {}
        if proposals:
            f1, choice = chain.choose(run.corpus.validation, least)
            found = {
                id: _accepted(chain.find(id, choice.threshold, choice.unite), choice.acceptance)
                for id in proposals
            }
            tried.append((f1, {"kept_epoch": epoch, **choice._asdict()}))
        for name, split in splits.items():
            predictions = [
                Prediction(d.id, spans=found.get(d.id), classified=_classify(d, chain))
                for d in split
            ]
            write_predictions(output, name, epoch, predictions)
    chosen = max(tried, key=lambda trial: trial[0])[1] if tried else {}
    Record.load(trained).with_notes(**chosen).save(output)


def _classify(document: Document, chain: Chain) -> tuple[Span, ...]:
    """Name the techniques of a document's gold spans."""
    logits = torch.zeros(len(document.spans), len(chain.techniques))
    if terms := chain.terms.get(document.id):
        words = Words(document.text)
        spans = as_spans(_words_of(span, words) for span in document.spans)
        logits = terms.logits(spans)[:, : len(chain.techniques)]
    extents = [(span.start, span.end) for span in document.spans]
    return name_techniques(extents, logits.softmax(dim=1).numpy(), chain.techniques)


def _words_of(span: Span, words: Words) -> range:
    """Give a span's words. A span of nothing but spaces borrows the next word."""
    inside = words.within(span)
    if inside:
        return inside
    following = min(inside.start, len(words) - 1)
    return range(following, following + 1)


def _accepted(spans: Sequence[Span], acceptance: float) -> tuple[Span, ...]:
    return tuple(span for span in spans if (span.confidence or 0) >= acceptance)
