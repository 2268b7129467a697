"""Detection as on a processor without AVX-512, which the libraries are told to leave unused."""

import os
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from unittest.mock import patch

import torch

from benchmarks.detection import detect, encode, tokens_in
from benchmarks.material import news
from benchmarks.measuring import apart
from propspan.detector.runtime.devices import choose_arithmetic

HEADINGS = ["Model", "Runtime", "Tokens a second", "Our default ÷ it"]
ARTICLES = {"accurate": 6, "fast": 60}
ONLY_AVX2 = {
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "CT2_FORCE_CPU_ISA": "AVX2",
}


def rows() -> Iterator[list[str]]:
    for model, count in ARTICLES.items():
        texts = news()[:count]
        # Layers that are rounded here come out a little differently, so no other table gets them.
        with TemporaryDirectory() as own, patch.dict(os.environ, ONLY_AVX2, HF_ASSETS_CACHE=own):
            ours, arithmetic = apart(detect_without_avx512, model, texts, None)
            exact, _ = apart(detect_without_avx512, model, texts, "float32")
            stock, _ = apart(encode, "CTranslate2", model, texts)
        tokens = tokens_in(texts)
        yield [f"`{model}`", f"propspan by default ({arithmetic})", f"{tokens / ours:,.0f}", ""]
        for name, seconds in (("propspan in float32", exact), ("CTranslate2", stock)):
            yield ["", name, f"{tokens / seconds:,.0f}", f"{seconds / ours:.2f}×"]


def detect_without_avx512(model: str, texts: list[str], precision: str | None) -> tuple[float, str]:
    """The seconds, and the arithmetic that was chosen. torch lists features whatever it is told."""
    assert torch.backends.cpu.get_cpu_capability() == "AVX2"
    features = torch.cpu.get_capabilities().items()
    left = {name: value for name, value in features if not name.startswith(("avx512", "amx"))}
    with patch("torch.cpu.get_capabilities", return_value=left):
        return detect(model, texts, precision)[0], str(choose_arithmetic(None, precision))
