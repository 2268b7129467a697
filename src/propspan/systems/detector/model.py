from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from propspan.detector.network import SENTENCE, TAGS, Network, Prepared, over_windows
from propspan.detector.windows import Window
from propspan.document import Document
from propspan.nn.device import Device
from propspan.nn.weights import save_weights
from propspan.systems.detector import Settings
from propspan.systems.detector.targets import Targets, load_targets
from propspan.training.loop import fit
from propspan.training.run import Run
from propspan.training.system import Learner

# Each loss is summed, and all are divided by the batch's tokens. These weights are what one
# sentence and one span count for, in tokens.
INSIDE_WEIGHT = 2.0
SENTENCE_WEIGHT = 8.0
SPAN_WEIGHT = 25.0


@dataclass(frozen=True)
class Example:
    """One window. Ranges count from the first token that it sees."""

    vectors: Tensor  # (token + 2, width), from the frozen layers
    features: Tensor  # (token, feature)
    tags: Tensor  # (token, inside and each technique)
    weights: Tensor  # (token), 0 in the context
    sentences: list[tuple[range, Tensor]]
    spans: list[tuple[range, Tensor, Tensor]]
    """Each with its features and its techniques."""

    def __len__(self) -> int:
        return len(self.tags)


class DetectorLearner(Learner[Example]):
    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__()
        self.settings, self.run = settings, run
        self.techniques = run.corpus.techniques
        self.network = Network(settings.architecture, len(self.techniques))
        # What does not learn needs no float32 copy.
        for parameter in self.network.parameters():
            if not parameter.requires_grad:
                parameter.data = parameter.data.to(Device.best().dtype)

    def train(self, mode: bool = True) -> "DetectorLearner":
        super().train(mode)
        self.network.encoder.eval()  # Dropout is slow on a CPU, and adapters do well without.
        return self

    def parameter_groups(self) -> list[dict[str, Any]]:
        learned = {n: p for n, p in self.network.named_parameters() if p.requires_grad}
        adapters = [p for name, p in learned.items() if name.startswith("encoder.")]
        heads = [p for name, p in learned.items() if not name.startswith("encoder.")]
        return [{"params": adapters}, {"params": heads, "lr": self.settings.head_learning_rate}]

    @torch.no_grad()
    def examples(self, documents: Sequence[Document]) -> list[Example]:
        self.eval()
        unlabelled = self.run.unlabelled
        articles = [self.network.prepare(document.text) for document in [*documents, *unlabelled]]
        targets = [
            Targets.gold(
                document, article.tokens, self.techniques, self.settings.favour_short_spans
            )
            for document, article in zip(documents, articles, strict=False)
        ]
        if self.run.silver_folder:
            targets += load_targets(self.run.silver_folder, unlabelled)
        self.notes["spans_without_tokens"] = sum(
            not article.tokens.within(span.start, span.end)
            for document, article in zip(documents, articles, strict=False)
            for span in document.spans
        )

        lowered = over_windows(lambda ids, _: self.network.lower(ids).cpu(), articles)
        total = sum(len(article.windows) for article in articles)
        vectors = {
            (index, window): result
            for index, window, result in tqdm(lowered, "Frozen layers", total, mininterval=2)
        }
        parts = zip([*documents, *unlabelled], articles, targets, strict=True)
        return [
            example
            for index, (document, article, target) in enumerate(parts)
            for example in self._cut(
                document, article, target, [vectors[index, window] for window in article.windows]
            )
        ]

    def loss(self, batch: list[Example]) -> Tensor:
        def padded(tensors: list[Tensor]) -> Tensor:
            return pad_sequence(tensors, batch_first=True).to(self.device)

        outputs = self.network.upper(  # (window, token, output)
            padded([example.vectors for example in batch]),
            padded([example.features for example in batch]),
            mask=padded([torch.ones(len(example) + 2, dtype=torch.bool) for example in batch]),
        )
        tags, weights = padded([e.tags for e in batch]), padded([e.weights for e in batch])
        errors = binary_cross_entropy_with_logits(outputs[..., TAGS], tags, reduction="none")
        total = ((INSIDE_WEIGHT * errors[..., 0] + errors[..., 1:].sum(dim=2)) * weights).sum()

        windows = list(zip(outputs, batch, strict=True))
        if sentences := [(rows, *s) for rows, example in windows for s in example.sentences]:
            logits = torch.stack(
                [rows[t.start : t.stop, SENTENCE].mean() for rows, t, _ in sentences]
            )
            flags = torch.stack([flag for *_, flag in sentences]).to(self.device)
            total += SENTENCE_WEIGHT * binary_cross_entropy_with_logits(
                logits, flags, reduction="sum"
            )
        if spans := [(rows[: len(e)], *span) for rows, e in windows for span in e.spans]:
            rows, tokens, features, techniques = zip(*spans, strict=True)
            logits = self.network.classify(
                list(zip(rows, tokens, strict=True)), torch.stack(features)
            )
            shares = torch.stack(techniques).to(self.device)
            total += SPAN_WEIGHT * cross_entropy(logits, shares, reduction="sum")
        return total / (len(batch) * self.settings.window)

    def report(self, run: Run, output: Path, epoch: int) -> None:
        """Keep the weights. The tuning job predicts with them, once it has chosen a decoding."""
        (output / f"epoch-{epoch}").mkdir(exist_ok=True)
        save_weights(self.network, output / f"epoch-{epoch}")

    def _cut(
        self, document: Document, article: Prepared, targets: Targets, vectors: list[Tensor]
    ) -> Iterator[Example]:
        extents = [(start, end) for start, end in targets.extents.tolist()]
        spans = [article.tokens.within(*extent) for extent in extents]
        features = self.network.describe_spans(article, extents)
        sentences = [article.tokens.within(s.start, s.end) for s in document.sentences]
        rows = targets.token_rows(article.tokens)
        for window, lower in zip(article.windows, vectors, strict=True):
            seen = torch.tensor(window.seen)
            is_own = (window.own.start <= seen) & (seen < window.own.stop)
            yield Example(
                lower,
                article.features[seen],
                targets.tags[rows[seen]].float(),
                targets.weights[rows[seen]] * is_own,
                [(part, targets.sentences[i]) for i, part in _centred_in(window, sentences)],
                [
                    (part, features[i], targets.techniques[i])
                    for i, part in _centred_in(window, spans)
                ],
            )


def _centred_in(window: Window, ranges: list[range]) -> Iterator[tuple[int, range]]:
    """Each range is learned once, as far as it is seen, in the window that owns its middle."""
    seen = window.seen
    for index, tokens in enumerate(ranges):
        if tokens and tokens[len(tokens) // 2] in window.own:
            start, stop = max(tokens.start, seen.start), min(tokens.stop, seen.stop)
            yield index, range(start - seen.start, stop - seen.start)


def train(output: Path, settings: Settings, run: Run) -> None:
    fit(lambda: DetectorLearner(settings, run), settings, run, output)
