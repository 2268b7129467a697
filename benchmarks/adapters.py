"""Training the detector, against transformers' Trainer with the same adapters from PEFT."""

from collections.abc import Iterator
from time import perf_counter

import peft

from benchmarks.material import LARGE, ptc, run_on_ptc
from benchmarks.measuring import RATE_HEADINGS, against, apart
from benchmarks.training import timed_fit, trainer
from propspan.core.allocator import keep_freed_memory
from propspan.nn.device import Device
from propspan.systems.detector.model import DetectorLearner
from propspan.workflow.config_files import merge_config_files
from propspan.workflow.validation import read_config

HEADINGS = RATE_HEADINGS
SETTINGS = read_config(merge_config_files([])).settings_of("detector")


def rows() -> Iterator[list[str]]:
    ours, theirs = apart(our_detector), apart(trainer, LARGE, with_adapters)
    yield against("The detector, on roberta-large", "Trainer with PEFT", ours, theirs)


def our_detector() -> float:
    """The frozen layers run once, so each epoch bears a share. Context tokens do not count."""
    keep_freed_memory()
    system = DetectorLearner(SETTINGS, run_on_ptc()).to(Device.best().type)
    documents = sorted(ptc().train, key=lambda document: len(document.text))[220:223]
    system.examples(documents[:1])  # A GPU's first pass loads its kernels.
    started = perf_counter()
    examples = system.examples(documents)
    frozen = (perf_counter() - started) / sum(map(len, examples)) / max(SETTINGS.epochs)
    examples = examples[: 3 * SETTINGS.batch_size]
    seconds = sum(timed_fit(system, SETTINGS, examples).best.values())
    own_tokens = sum(int((example.weights > 0).sum()) for example in examples)
    return own_tokens / (seconds + frozen * sum(map(len, examples)))


def with_adapters(model):
    """The detector has no dropout in its encoder, so the baseline is spared it too."""
    for module in model.modules():
        if type(module).__name__ == "Dropout":
            module.p = 0.0
    upper = list(range(SETTINGS.frozen_layers, model.config.num_hidden_layers))
    adapters = peft.LoraConfig(
        task_type="SEQ_CLS",
        r=SETTINGS.rank,
        target_modules=["query", "key", "value", "dense"],
        layers_to_transform=upper,
        layers_pattern="layer",
    )
    return peft.get_peft_model(model, adapters)
