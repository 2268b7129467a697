"""The released detectors against a stock token classifier, on news that PTC does not hold."""

from collections.abc import Iterator

import torch
from transformers import AutoTokenizer

from benchmarks.material import BASE, DATA, LARGE, as_json_lines, news
from benchmarks.measuring import RATE_HEADINGS, against, apart, cost_of, seconds_of
from benchmarks.token_classifier import InOnnxRuntime, InTransformers, export
from propspan import Article, Detector
from propspan.core.allocator import keep_freed_memory
from propspan.nn.device import Device

HEADINGS = RATE_HEADINGS
ONNX = DATA / "int8.onnx"
LARGE_OPERATIONS = 2 * 24 * 12 * 1024**2
"""A token's multiplications and additions in the linear layers of roberta-large."""


def rows() -> Iterator[list[str]]:
    texts = news()
    for model, encoder in (("fast", BASE), ("accurate", LARGE)):  # so that no download is timed
        cost_of("propspan", "detect", as_json_lines(["A"]), "--model", model)
        apart(steady, "transformers", encoder, [])
    yield whole_process("fast", BASE, texts[:300])

    if not ONNX.exists():
        apart(export, BASE, ONNX)
    ours, theirs = (
        apart(steady, "propspan", "fast", texts[:30]),
        apart(steady, "onnx", BASE, texts[:30]),
    )
    work, baseline = "`fast` on 30 articles, once loaded", "roberta-base in ONNX Runtime, int8"
    yield against(work, baseline, ours, theirs)

    yield whole_process("accurate", LARGE, texts[:20])
    ours = apart(steady, "propspan", "accurate", texts[:10])
    work = "`accurate` on 10 articles, once loaded"
    yield against(
        work,
        "roberta-large in transformers",
        ours,
        apart(steady, "transformers", LARGE, texts[:10]),
    )
    yield against(work, "Its matrix products alone, at our best rate", ours, apart(limit))


def whole_process(model: str, encoder: str, texts: list[str]) -> list[str]:
    path = as_json_lines(texts)
    ours = cost_of("propspan", "detect", path, "--model", model, "--format", "jsonl")
    theirs = cost_of("python", "-m", "benchmarks.token_classifier", encoder, path)
    rates = (tokens_in(texts) / cost.seconds for cost in (ours, theirs))
    work = f"`detect --model {model}` on {len(texts)} articles, whole process"
    return against(work, f"{encoder.partition('/')[2]} in transformers", *rates)


def steady(runtime: str, model: str, texts: list[str]) -> float:
    if runtime == "propspan":
        keep_freed_memory()
        detector = Detector.load(model)

        def label(texts: list[str]) -> list:
            return list(detector.detect_all(Article("", text) for text in texts))
    else:
        label = (InOnnxRuntime(model, ONNX) if runtime == "onnx" else InTransformers(model)).label
    label(["A first call sets the kernels up."])
    return tokens_in(texts) / seconds_of(lambda: label(texts)) if texts else 0


def tokens_in(texts: list[str]) -> int:
    """RoBERTa's, without padding or special ones, whichever model reads them."""
    lines = [line for text in texts for line in text.split("\n")]
    encoded = AutoTokenizer.from_pretrained(BASE)(lines, add_special_tokens=False)
    return sum(map(len, encoded["input_ids"]))


def limit() -> float:
    """Tokens a second, if the encoder were nothing but one large product of integers."""
    keep_freed_memory()
    rows, weight = (
        torch.ones(2048, 2048, dtype=torch.int8, device=Device.best().type) for _ in "ab"
    )
    best = min(seconds_of(lambda: torch._int_mm(rows, weight)[0, 0].item()) for _ in range(20))
    return 2 * 2048**3 / best / LARGE_OPERATIONS
