"""The first job: train the adapters, the token head and the span head together."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence

from propspan.core.document import Document
from propspan.detector.language import language_of
from propspan.detector.network import SENTENCE, TAGS, Network, Prepared
from propspan.detector.runtime.bert import Bert
from propspan.detector.runtime.devices import choose_arithmetic
from propspan.detector.runtime.quantising import quantise_for_training
from propspan.nn.pooling import range_means
from propspan.nn.weights import save_weights
from propspan.systems.detector import Settings
from propspan.systems.detector.examples import (
    Lesson,
    SentenceTarget,
    SpanTarget,
    WindowExample,
    make_examples,
)
from propspan.systems.detector.inheriting import inherit
from propspan.systems.detector.swapping import swap_groups
from propspan.systems.detector.targets import Targets, load_targets
from propspan.training.loop import fit
from propspan.training.run import Run
from propspan.training.system import Learner

# Each loss is summed, and all are divided by the batch's tokens. These weights are what one
# sentence and one span count for, in tokens.
INSIDE_WEIGHT = 2.0
SENTENCE_WEIGHT = 8.0
SPAN_WEIGHT = 25.0


class DetectorLearner(Learner[WindowExample]):
    """The detector's network, with one loss for its tokens, sentences and spans."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__()
        self.settings, self.run = settings, run
        self.techniques = run.corpus.techniques
        self.network = Network(settings.architecture, len(self.techniques))
        if run.detector:
            inherit(self.network, self.techniques, run.unspoiled_detector())
        device, int8 = choose_arithmetic()
        if settings.int8 and int8 and isinstance(self.network.encoder, Bert):
            quantise_for_training(self.network.encoder)
            self.notes["frozen_weights_in_int8"] = 1
        self.network.encoder.use_dtype(device.dtype)

    def parameter_groups(self) -> list[dict[str, Any]]:
        learned = {n: p for n, p in self.network.named_parameters() if p.requires_grad}
        adapters = [p for name, p in learned.items() if name.startswith("encoder.")]
        heads = [p for name, p in learned.items() if not name.startswith("encoder.")]
        return [{"params": adapters}, {"params": heads, "lr": self.settings.head_learning_rate}]

    def examples(self, documents: Sequence[Document]) -> list[WindowExample]:
        annotated = [self._annotated(document) for document in (*documents, *self.run.sober_prose)]
        self.notes["gold_spans_lost"] = sum(
            not article.tokens.within(span.start, span.end)
            for document, article, _ in annotated
            for span in document.spans
        )
        news = self.run.unlabelled
        taught = load_targets(Targets, self.run.silver_folders, news)
        lessons = [*annotated, *map(Lesson, news, map(self._prepare, news), taught, strict=True)]
        return make_examples(self.eval().network, list(map(self._perhaps_swapped, lessons)))

    def loss(self, batch: list[WindowExample]) -> Tensor:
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

        rows, longest = outputs.flatten(end_dim=1), outputs.shape[1]
        windows = [(range(len(rows))[n * longest :][: len(e)], e) for n, e in enumerate(batch)]
        if sentences := [(window, target) for window, e in windows for target in e.sentences]:
            total += SENTENCE_WEIGHT * self._sentence_loss(rows, sentences)
        if spans := [(window, target) for window, e in windows for target in e.spans]:
            total += SPAN_WEIGHT * self._span_loss(rows, spans)
        return total / (len(batch) * self.settings.window)

    def report(self, run: Run, output: Path, epoch: int) -> None:
        """Keep the weights. The tuning job predicts with them, once it has chosen a decoding."""
        (output / f"epoch-{epoch}").mkdir(exist_ok=True)
        save_weights(self.network, output / f"epoch-{epoch}")

    def _prepare(self, document: Document) -> Prepared:
        return self.network.prepare(document.text, language_of(document.text))

    def _annotated(self, document: Document) -> Lesson:
        article, favour_short = self._prepare(document), self.settings.favour_short_spans
        targets = Targets.gold(document, article.tokens, self.techniques, favour_short)
        return Lesson(document, article, targets)

    def _perhaps_swapped(self, lesson: Lesson) -> Lesson:
        random = Random(f"{self.run.seed} swap {lesson.document.id}")
        if random.random() >= self.settings.swapped_share:
            return lesson
        document, targets = swap_groups(lesson.document, lesson.targets, random)
        return Lesson(document, self._prepare(document), targets)

    def _sentence_loss(self, rows: Tensor, sentences: list[tuple[range, SentenceTarget]]) -> Tensor:
        """Each target comes with its window's range in the batch's rows, here and for spans."""
        places = [window[s.tokens.start : s.tokens.stop] for window, s in sentences]
        logits = range_means(rows[:, SENTENCE, None].contiguous(), places)[:, 0]
        targets = torch.stack([sentence.probability for _, sentence in sentences]).to(self.device)
        return binary_cross_entropy_with_logits(logits, targets, reduction="sum")

    def _span_loss(self, rows: Tensor, spans: list[tuple[range, SpanTarget]]) -> Tensor:
        places = [(window[s.tokens.start : s.tokens.stop], window) for window, s in spans]
        logits = self.network.classify(rows, places, torch.stack([s.features for _, s in spans]))
        targets = torch.stack([span.techniques for _, span in spans]).to(self.device)
        return cross_entropy(logits, targets, reduction="sum")


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train, and leave the weights of each listed epoch for the tuning job."""
    fit(lambda: DetectorLearner(settings, run), settings, run, output)
