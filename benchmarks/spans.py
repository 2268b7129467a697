"""The span model against building every span's vector, and its step on PTC's longest article."""

from collections.abc import Iterator

import torch
from torch import Tensor

from benchmarks.material import BASE, ptc
from benchmarks.measuring import apart, peak_memory, seconds_of
from propspan.core.allocator import keep_freed_memory
from propspan.core.document import Document
from propspan.nn.device import Device
from propspan.systems.shared.enumeration.network import SpanNetwork
from propspan.systems.span_enumeration import Settings
from propspan.systems.span_enumeration.model import SpanFinder

HEADINGS = ["Forward and backward", "Ours", "Compared with", "Ratio"]


def rows() -> Iterator[list[str]]:
    ordered = sorted(ptc().documents, key=lambda document: len(document.text))
    for name, article in (("median", ordered[len(ordered) // 2]), ("longest", ordered[-1])):
        for part, with_lstm in (("Span scores", False), ("Span scores and BiLSTM", True)):
            words, (seconds, size), (built_seconds, built_size) = apart(heads, article, with_lstm)
            yield [
                f"{part}, {name} article ({words:,} words)",
                f"{seconds:.3f} s, {size / 1e6:,.0f} MB",
                f"Every vector built: {built_seconds:.2f} s, {built_size / 1e6:,.0f} MB",
                f"{built_seconds / seconds:.1f}×, in {size / built_size:.2f}",
            ]
    step, peak = apart(whole_step, ordered[-1])
    share = f"{seconds / (step - seconds):.2f}"
    yield [
        "The same",
        f"{seconds:.2f} s",
        f"The rest of a step: {step - seconds:.0f} s",
        share,
    ]
    yield ["Peak memory of that step's process", f"{peak / 1e9:.2f} GB", "", ""]


def new_model() -> SpanFinder:
    keep_freed_memory()
    settings = Settings(encoder=BASE, epochs=[1], learning_rate=1e-5)
    return SpanFinder(settings).to(Device.best().type).train()


def factored(network: SpanNetwork, vectors: Tensor, states: Tensor, spans: Tensor) -> Tensor:
    return network.terms(vectors, states).logits(spans)


def built(network: SpanNetwork, vectors: Tensor, states: Tensor, spans: Tensor) -> Tensor:
    """The spans that start at one word share one product, so no span's words are copied."""
    widest = len(network.widths.weight)
    windows = torch.nn.functional.pad(vectors, (0, 0, 0, widest - 1)).unfold(0, widest, 1).mT
    beyond = torch.ones(widest, widest, dtype=torch.bool, device=vectors.device).triu(1)
    attention = torch.where(beyond, -torch.inf, network.attention(windows).mT).softmax(dim=2)
    starts, lasts = spans[:, 0], spans[:, 1] - 1
    means = (
        (attention @ windows).flatten(end_dim=1).index_select(0, starts * widest + lasts - starts)
    )
    ends = (states.index_select(0, words) for words in (starts, lasts))
    return network.classifier(torch.cat([*ends, means, network.widths(lasts - starts)], dim=1))


def heads(article: Document, with_lstm: bool) -> tuple[int, tuple[float, int], tuple[float, int]]:
    model = new_model()
    [example] = model.examples([article])
    vectors = torch.randn(len(example), model.network.encoder.width, device=model.device)
    network, spans = model.network, example.spans.to(model.device)
    given = network.lstm(vectors.requires_grad_())[0].detach().requires_grad_()

    def logits(score) -> Tensor:
        return score(network, vectors, network.lstm(vectors)[0] if with_lstm else given, spans)

    torch.testing.assert_close(logits(factored), logits(built), atol=1e-3, rtol=1e-3)

    def cost(score) -> tuple[float, int]:
        kept = {}

        def keep(tensor: Tensor) -> Tensor:
            kept[tensor.untyped_storage().data_ptr()] = tensor.untyped_storage().nbytes()
            return tensor

        def step() -> None:
            logits(score).sum().backward()
            vectors.grad.sum().item()  # waits for a GPU

        with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
            step()
        for parameter in model.parameters():
            kept.pop(parameter.untyped_storage().data_ptr(), None)
        return min(seconds_of(step) for _ in range(2)), sum(kept.values())

    return len(example), cost(factored), cost(built)


def whole_step(article: Document) -> tuple[float, int]:
    model, device = new_model(), Device.best()
    optimizer = torch.optim.AdamW(model.parameter_groups(), fused=True)

    def step(document: Document) -> None:
        with device.autocast():
            loss = model.loss(model.examples([document]))
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # waits for a GPU

    # The first step makes the optimizer's state, which counts towards the memory.
    step(Document("", article.text[:2000], tuple(s for s in article.spans if s.end < 2000)))
    seconds = seconds_of(lambda: step(article))
    if device.type == "cuda":
        return seconds, torch.cuda.max_memory_allocated()
    return seconds, peak_memory()
