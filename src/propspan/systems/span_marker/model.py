"""Name the techniques of a given span from its context, as Jurkiewicz et al. (2020) did.

The encoder reads a window of the article with the span in its middle. Either two marker tokens
point the span out and [CLS] sums it up, or a small transformer (Span CLS) sums up the span's own
vectors. Each technique has its own sigmoid, because a span can have several.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from propspan.core.document import Document, Prediction
from propspan.data.features.store import Matrix
from propspan.nn.alignment import Tokens
from propspan.nn.batching import map_in_batches
from propspan.nn.encoder import Encoder
from propspan.systems.shared.given_spans import classify_given_spans, probabilities_file
from propspan.systems.span_marker import Settings
from propspan.systems.span_marker.span_cls import SpanCLS
from propspan.training.loop import fit
from propspan.training.record import write_predictions
from propspan.training.run import Run
from propspan.training.system import System


@dataclass(frozen=True)
class SpanInContext:
    """A window of token ids around a span, and whether the span has each technique."""

    ids: list[int]
    span: slice
    """Where the span's own tokens lie among the ids."""
    labels: list[bool]
    is_whole: bool
    """Whether the span has tokens, and all of them fit."""

    def __len__(self) -> int:
        return len(self.ids)


class SpanMarker(System[SpanInContext]):
    """A multi-label technique classifier that reads a span in its context."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__()
        self.settings, self.run, self.techniques = settings, run, run.corpus.techniques
        self.encoder = Encoder(settings.encoder)
        self.span_cls = None
        # Markers go in as ids that the tokenizer lacks, so no text can hold one or be moved by one.
        self.opening: list[int] = []
        self.closing: list[int] = []
        if settings.pooling == "markers":
            known = self.encoder.model.get_input_embeddings().num_embeddings
            self.encoder.model.resize_token_embeddings(known + 2, mean_resizing=False)
            self.opening, self.closing = [known], [known + 1]
        else:
            self.span_cls = SpanCLS(self.encoder.width, settings.dropout)
        self.head = nn.Sequential(
            nn.Dropout(settings.dropout), nn.Linear(self.encoder.width, len(self.techniques))
        )
        self.positive_weights = torch.ones(len(self.techniques))

    def forward(self, batch: list[SpanInContext]) -> Tensor:
        summaries, vectors = self.encoder.read([example.ids for example in batch])
        if self.span_cls:
            summaries = self.span_cls([row[e.span] for row, e in zip(vectors, batch, strict=True)])
        logits: Tensor = self.head(summaries)
        return logits.float()

    def examples(self, documents: Sequence[Document]) -> list[SpanInContext]:
        gold = [e for document in documents for e in self._examples(document).values()]
        silver = [e for document in self.run.unlabelled for e in self._examples(document).values()]
        self.notes |= {
            "gold_spans": len(gold),
            "gold_spans_cut": sum(not example.is_whole for example in gold),
            "silver_spans": len(silver),
        }
        if self.settings.reweight:
            counts = torch.tensor([example.labels for example in gold + silver]).sum(dim=0)
            self.positive_weights = counts.max() / counts.clamp(min=1)
        return gold + silver

    def loss(self, batch: list[SpanInContext]) -> Tensor:
        logits = self(batch)
        labels = logits.new_tensor([example.labels for example in batch])
        weights = self.positive_weights.to(self.device)
        return binary_cross_entropy_with_logits(logits, labels, pos_weight=weights)

    def probabilities(self, documents: Sequence[Document]) -> Matrix:
        """Give the probabilities for the documents' spans, as (span, technique)."""
        examples = [
            by_extent[span.start, span.end]
            for document, by_extent in zip(documents, map(self._examples, documents), strict=True)
            for span in document.spans
        ]
        rows: list[list[float]] = map_in_batches(lambda b: self(b).sigmoid().tolist(), examples)
        return np.array(rows, np.float32)

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        return classify_given_spans(documents, self.probabilities(documents), self.techniques)

    def report(self, run: Run, output: Path, epoch: int) -> None:
        """Store the predictions, and the probabilities for averaging, which each epoch replaces."""
        for split, documents in run.corpus.predicted.items():
            probabilities = self.probabilities(documents)
            np.save(probabilities_file(output, split), probabilities)
            predictions = classify_given_spans(documents, probabilities, self.techniques)
            write_predictions(output, split, epoch, predictions)

    def _examples(self, document: Document) -> dict[tuple[int, int], SpanInContext]:
        """Make one example for each distinct span, with all its labels."""
        parts = [(sentence.start, sentence.end) for sentence in document.sentences]
        tokens = Tokens.of(document.text, parts, self.encoder.tokenizer.backend_tokenizer)
        labels = defaultdict(set)
        for span in document.spans:
            labels[span.start, span.end].add(span.technique)
        room = self.encoder.room(self.settings.max_length) - len(self.opening + self.closing)
        examples = {}
        for extent, techniques in labels.items():
            whole = tokens.within(*extent)
            inside = whole[:room]
            first = max(0, min(inside.start - (room - len(inside)) // 2, len(tokens) - room))
            before = tokens.ids[first : inside.start] + self.opening
            after = self.closing + tokens.ids[inside.stop : first + room]
            examples[extent] = SpanInContext(
                before + tokens.ids[inside.start : inside.stop] + after,
                slice(len(before), len(before) + len(inside)),
                [technique in techniques for technique in self.techniques],
                is_whole=0 < len(whole) <= room,
            )
        return examples


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: SpanMarker(settings, run), settings, run, output)
