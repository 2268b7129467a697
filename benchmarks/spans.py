"""Time and memory of one training step of the span model, on PTC's longest article.

python benchmarks/span_model.py [TIMES]   with the article repeated that often
"""

import resource
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import torch

from propspan.corpora.articles import read_ptc
from propspan.document import Document
from propspan.nn.device import Device
from propspan.sources.fetch import download_source
from propspan.systems.span_enumeration import Settings
from propspan.systems.span_enumeration.model import SpanFinder


def longest_article() -> Document:
    with TemporaryDirectory() as folder:
        download_source(Path(folder), "ptc")
        return max(read_ptc(Path(folder), 0.1).documents, key=lambda d: len(d.text))


def main(times: int = 1) -> None:
    device, article = Device.best(), longest_article()
    settings = Settings(encoder="FacebookAI/roberta-base", epochs=[1], learning_rate=1e-5)
    model = SpanFinder(settings).to(device.type).train()
    optimizer = torch.optim.AdamW(model.parameter_groups(), fused=True)
    opening = tuple(span for span in article.spans if span.end < 2000)
    first, example = model.examples(
        [
            Document("", article.text[:2000], opening),
            Document("", article.text * times, article.spans),
        ]
    )

    # The first step makes the optimizer's state, which counts towards the memory.
    for batch in [first], [example]:
        started = perf_counter()
        with device.autocast():
            loss = model.loss(batch)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.network.attention.weight.sum().item()  # waits for a GPU
    step = perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    if device.type == "cuda":
        peak = torch.cuda.max_memory_allocated()

    network, vectors = model.network, torch.randn(len(example), model.network.encoder.width)
    vectors = vectors.to(device.type).requires_grad_()
    started = perf_counter()
    logits = network.terms(vectors, network.lstm(vectors)[0]).logits(example.spans)
    model.error(logits, example.targets.to(device.type)).backward()
    vectors.grad.sum().item()  # waits for a GPU
    scoring = perf_counter() - started

    print(f"{len(example):,} words, {len(example.spans):,} candidates, on {device}")
    print(f"Step: {step:.1f} s. Peak memory: {peak / 1e9:.2f} GB")
    print(f"BiLSTM and span scores: {scoring:.2f} s, {scoring / (step - scoring):.1%} of the rest")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
