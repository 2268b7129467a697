"""Name the technique of a given span, as Vorakitphan et al. did.

One encoder reads the span's sentence and the span, each alone, and each reading has its own head.
The sentence's features, if any, feed a third head through a BiLSTM. Each head has its own loss in
training, and their logits are summed to predict.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from propspan.core.document import Document, Prediction, Sentence, Span
from propspan.nn.batching import map_in_batches
from propspan.nn.encoder import Encoder
from propspan.nn.feature_layers import FeatureBiLSTM
from propspan.nn.packing import cls_vectors_of_pairs
from propspan.systems.sentence_span import Settings
from propspan.systems.shared.given_spans import classify_given_spans
from propspan.training.loop import fit
from propspan.training.run import Run
from propspan.training.system import System


@dataclass(frozen=True)
class SpanInSentence:
    """The token ids of a span and of its sentence, with the sentence's features and the label."""

    sentence: list[int]
    span: list[int]
    features: Tensor
    label: int

    def __len__(self) -> int:
        return len(self.sentence) + len(self.span)


class SentenceSpan(System[SpanInSentence]):
    """A technique classifier with a head for the sentence, the span and the features."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__()
        self.settings, self.run, self.techniques = settings, run, run.corpus.techniques
        self.none = len(self.techniques)
        """The class of sentences without propaganda, which is learned but never predicted."""
        self.encoder = Encoder(settings.encoder)

        def head(width: int) -> nn.Module:
            return nn.Sequential(nn.Dropout(settings.dropout), nn.Linear(width, self.none + 1))

        self.sentence_head, self.span_head = head(self.encoder.width), head(self.encoder.width)
        self.feature_head = None
        if settings.features:
            bilstm = FeatureBiLSTM(run.features(run.corpus.train), settings.hidden)
            self.feature_head = nn.Sequential(bilstm, head(bilstm.width))

    def forward(self, batch: list[SpanInSentence]) -> Tensor:
        """Give the logits as (head, example, class)."""
        pairs = [(example.sentence, example.span) for example in batch]
        sentences, spans = cls_vectors_of_pairs(self.encoder, pairs)
        parts = [self.sentence_head(sentences), self.span_head(spans)]
        if self.feature_head:
            parts.append(self.feature_head(torch.stack([example.features for example in batch])))
        return torch.stack([part.float() for part in parts])

    def examples(self, documents: Sequence[Document]) -> list[SpanInSentence]:
        examples: list[SpanInSentence] = []
        for document in documents:
            unmarked = [sentence for sentence in document.sentences if not sentence.flagged]
            examples += self._examples(document, document.spans, unmarked)
        texts = [document.text_of(span) for document in documents for span in document.spans]
        lengths = map(len, self.encoder.tokenize(texts))
        cut = sum(length > self.settings.span_length for length in lengths)
        self.notes |= {"gold_spans": len(texts), "gold_spans_cut": cut}
        return examples

    def loss(self, batch: list[SpanInSentence]) -> Tensor:
        labels = torch.tensor([example.label for example in batch], device=self.device)
        losses = [cross_entropy(logits, labels) for logits in self(batch)]
        return self.settings.alpha * torch.stack(losses).mean()

    def predict(self, documents: Sequence[Document]) -> list[Prediction]:
        def probabilities(batch: list[SpanInSentence]) -> list[list[float]]:
            return list(self(batch).sum(dim=0)[:, : self.none].softmax(dim=1).tolist())

        examples = [e for document in documents for e in self._examples(document, document.spans)]
        rows = np.array(map_in_batches(probabilities, examples), np.float32)
        return classify_given_spans(documents, rows, self.techniques)

    def _examples(
        self, document: Document, spans: Sequence[Span], unmarked: Sequence[Sentence] = ()
    ) -> Iterator[SpanInSentence]:
        """Make an example of each span and, with an empty span, of each unmarked sentence.

        A span that crosses lines has them all as its sentence, and the mean of their features.
        """
        sentences, features = document.sentences, torch.from_numpy(self.run.features([document]))
        labels: dict[str | None, int] = {name: label for label, name in enumerate(self.techniques)}
        cases = [(s, document.text_of(s), labels.get(s.technique, self.none)) for s in spans]
        cases += [(Span(s.start, s.end), "", self.none) for s in unmarked]
        for part, words, label in cases:
            rows = _sentences_of(part, sentences)
            context = document.text[sentences[rows[0]].start : sentences[rows[-1]].end]
            yield SpanInSentence(
                self.encoder.tokenize([context], self.settings.sentence_length)[0],
                self.encoder.tokenize([words], self.settings.span_length)[0],
                features[rows].mean(dim=0),
                label,
            )


def _sentences_of(span: Span, sentences: Sequence[Sentence]) -> list[int]:
    """List the sentences that a span overlaps or, if it lies between sentences, the nearest."""
    rows = range(len(sentences))
    overlapping = [r for r in rows if span.overlaps(Span(sentences[r].start, sentences[r].end))]
    return overlapping or [min(rows, key=lambda row: abs(sentences[row].end - span.start))]


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: SentenceSpan(settings, run), settings, run, output)
