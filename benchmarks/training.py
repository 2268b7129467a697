"""Our training loop against the papers' recipe and transformers' Trainer, on PTC's sentences.

Each side learns the same few batches twice, and a batch counts with the quicker of its steps.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter

import torch
import transformers

from benchmarks.material import BASE, ptc, run_on_ptc
from benchmarks.measuring import RATE_HEADINGS, against, apart
from propspan.core.allocator import keep_freed_memory
from propspan.nn.batching import training_batches
from propspan.nn.device import Device
from propspan.systems import crf_tagger, sentence_classifier, token_classifier
from propspan.systems.crf_tagger.model import CRFTagger
from propspan.systems.sentence_classifier.model import SentenceClassifier
from propspan.systems.sentences import texts_of
from propspan.systems.token_classifier.model import TokenClassifier
from propspan.training.loop import fit

HEADINGS = RATE_HEADINGS
BATCHES, SIZE = 6, 16
LOOP = {"encoder": BASE, "epochs": [3], "learning_rate": 1e-5}


def rows() -> Iterator[list[str]]:
    work, ours = "A sentence classifier, on roberta-base", apart(our_system, "sentences")
    yield against(work, "The papers' recipe", ours, apart(papers_recipe))
    yield against(work, "Trainer", ours, apart(trainer))
    with_crf, without = apart(our_system, "crf"), apart(our_system, "tokens")
    yield against("A CRF tagger, on roberta-base", "No CRF", with_crf, without)


class Stopwatch:
    """Hears of each step's start, and ends the training after the last step that counts."""

    class DoneError(Exception):
        pass

    def __init__(self, batches: int) -> None:
        self.batches, self.starts = batches, []

    def start_step(self, lengths: list[int]) -> None:
        self.starts.append((tuple(sorted(lengths)), perf_counter()))
        if len(self.starts) > 2 * self.batches:
            raise self.DoneError

    @property
    def best(self) -> dict[tuple[int, ...], float]:
        steps = [(end - start, batch) for (batch, start), (_, end) in pairwise(self.starts)]
        return {batch: seconds for seconds, batch in sorted(steps, reverse=True)}

    def rate(self, special_tokens: int) -> float:
        tokens = sum(length - special_tokens for batch in self.best for length in batch)
        return tokens / sum(self.best.values())


def typical(examples: list) -> list:
    """Batches from the shortest to the longest, grouped as in an epoch over the whole corpus."""
    batches = sorted(training_batches(examples, SIZE, Random(0)), key=lambda b: len(b[0]))
    middles = (len(batches) * (2 * n + 1) // (2 * BATCHES) for n in range(BATCHES))
    return list(chain.from_iterable(batches[index] for index in middles))


def timed_fit(system, settings, examples: list) -> Stopwatch:
    keep_freed_memory()
    watch, loss = Stopwatch(len(examples) // settings.batch_size), system.loss
    system.examples = lambda _: examples
    system.loss = lambda batch: watch.start_step(list(map(len, batch))) or loss(batch)
    with TemporaryDirectory() as folder, suppress(Stopwatch.DoneError):
        fit(lambda: system, settings, run_on_ptc(), Path(folder))
    return watch


def our_system(kind: str) -> float:
    if kind == "sentences":
        system = SentenceClassifier(settings := sentence_classifier.Settings(**LOOP))
    elif kind == "crf":
        system = CRFTagger(settings := crf_tagger.Settings(**LOOP), run_on_ptc())
    else:
        system = TokenClassifier(settings := token_classifier.Settings(**LOOP), run_on_ptc())
    watch = timed_fit(system, settings, typical(system.examples(ptc().train)))
    return watch.rate(special_tokens=2 if kind == "sentences" else 0)


def sentences(tokenizer) -> list[list[int]]:
    return typical(tokenizer(texts_of(ptc().train), truncation=True)["input_ids"])


def trainer(encoder: str = BASE, adapt: Callable = lambda model: model) -> float:
    tokenizer, watch = transformers.AutoTokenizer.from_pretrained(encoder), Stopwatch(BATCHES)

    class Timed(transformers.Trainer):
        def training_step(self, model, inputs, *rest):
            watch.start_step(inputs["attention_mask"].sum(dim=1).tolist())
            return super().training_step(model, inputs, *rest)

    device = Device.best()
    with TemporaryDirectory() as folder, suppress(Stopwatch.DoneError):
        arguments = transformers.TrainingArguments(
            folder,
            per_device_train_batch_size=SIZE,
            bf16=device.dtype == torch.bfloat16,
            use_cpu=device.type == "cpu",
            optim="adamw_torch_fused",
            train_sampling_strategy="sequential",  # They come grouped by length.
            save_strategy="no",
            report_to="none",
        )
        model = transformers.AutoModelForSequenceClassification.from_pretrained(encoder)
        model = adapt(model)
        examples = [{"input_ids": ids, "label": 0} for ids in sentences(tokenizer)]
        Timed(model, arguments, train_dataset=examples, processing_class=tokenizer).train()
    return watch.rate(special_tokens=2)


def papers_recipe() -> float:
    """In float32 and padded to 128, every batch takes the same time, so one stands for all."""
    tokenizer, device = transformers.AutoTokenizer.from_pretrained(BASE), Device.best().type
    model = transformers.AutoModelForSequenceClassification.from_pretrained(BASE).to(device).train()
    optimizer, examples = torch.optim.AdamW(model.parameters(), 1e-5), sentences(tokenizer)
    batch = tokenizer.pad({"input_ids": examples[:SIZE]}, "max_length", 128, return_tensors="pt")
    seconds = []
    for _ in range(2):
        started = perf_counter()
        loss = model(**batch.to(device), labels=torch.zeros(SIZE, device=device).long()).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # waits for a GPU
        seconds.append(perf_counter() - started)
    return sum(len(ids) - 2 for ids in examples) / BATCHES / min(seconds)
