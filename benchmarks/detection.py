"""The released detectors against their own encoders in stock runtimes, on news outside PTC."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np
import torch
from transformers import AutoTokenizer

from benchmarks.material import BASE, news
from benchmarks.measuring import apart, seconds_of
from benchmarks.runtimes import RUNTIMES, stock_folder
from propspan import Detector
from propspan.core.allocator import keep_freed_memory
from propspan.core.sentences import split_sentences
from propspan.detector.network import INSIDE

HEADINGS = ["Model", "Runtime", "Tokens a second", "Our default ÷ it", "Rounding error"]
ARTICLES = {"accurate": 16, "multilingual": 16, "fast": 80}
SENTENCES_FOR_ERROR = 20


def rows() -> Iterator[list[str]]:
    runtimes, rates = list(RUNTIMES), {}
    for model, count in ARTICLES.items():
        texts = news()[:count]
        tokens, head, exact = tokens_in(texts), *apart(logits, model, texts, "float32")
        for precision in ("int8", None):  # The default comes last, and the ratios are its own.
            seconds, decoding = apart(detect, model, texts, precision)
            rates[model] = ours = tokens / seconds
            error = root_mean_square(apart(logits, model, texts, precision)[1] - exact)
            whole = f"propspan by default, with {decoding:.0%} in the span heads and decoding"
            runtime = f"propspan in {precision}" if precision else whole
            yield [f"`{model}`" if precision else "", runtime, f"{ours:,.0f}", "", error]
        # The two large encoders have the same layers, so the same runtime is fastest on both.
        for name in runtimes[:1] if model == "multilingual" else list(RUNTIMES):
            seconds, vectors = apart(encode, name, model, texts)
            rates[model, name] = theirs = tokens / seconds
            error = root_mean_square(vectors @ head - exact)
            yield ["", name, f"{theirs:,.0f}", f"{ours / theirs:.2f}×", error]
        if model == "accurate":
            runtimes.sort(key=lambda name: -rates["accurate", name])
    large = rates["accurate", runtimes[0]]
    name = f"{runtimes[0]}, on the encoder of `accurate`"
    yield ["", name, f"{large:,.0f}", f"{rates['fast'] / large:.1f}×", ""]


def detect(model: str, texts: list[str], precision: str | None) -> tuple[float, float]:
    """The seconds of all that `detect_all` does, and the share of them after the encoder's pass."""
    keep_freed_memory()
    detector, decoding = Detector.load(model, precision=precision), []
    detector.detect("A first call sets the kernels up.")
    find = detector.model._find

    def timed(*arguments):
        started, found = perf_counter(), find(*arguments)
        decoding.append(perf_counter() - started)
        return found

    detector.model._find = timed
    seconds = seconds_of(lambda: list(detector.detect_all(texts)))
    return seconds, sum(decoding) / seconds


def encode(runtime: str, model: str, texts: list[str]) -> tuple[float, np.ndarray]:
    """The seconds for all the sentences, and the vectors of the first ones."""
    encoder, sentences = RUNTIMES[runtime](stock_folder(model)), sentences_of(texts)
    vectors = np.concatenate(encoder.read(sentences[:SENTENCES_FOR_ERROR]))
    return seconds_of(lambda: encoder.read(sentences)), vectors


@torch.no_grad()
def logits(model: str, texts: list[str], precision: str | None) -> tuple[np.ndarray, np.ndarray]:
    """The weights of the logit of lying in a span, and that logit in the first sentences."""
    network = Detector.load(model, device="cpu", precision=precision).model.reader.network
    tokenizer, tops = AutoTokenizer.from_pretrained(stock_folder(model)), []
    for ids in tokenizer(sentences_of(texts)[:SENTENCES_FOR_ERROR], truncation=True)["input_ids"]:
        vectors = network.encoder.embed([ids[1:-1]])
        for layer in network.encoder.layers:
            vectors = layer(vectors)
        tops.append(vectors[0].float())
    head = network.token_head.weight[INSIDE].detach()
    return head.numpy(), (torch.cat(tops) @ head).numpy()


def root_mean_square(errors: np.ndarray) -> str:
    return f"{np.sqrt(np.square(errors).mean()):.2f}"


def sentences_of(texts: list[str]) -> list[str]:
    return [text[start:end] for text in texts for start, end in split_sentences(text)]


def tokens_in(texts: list[str]) -> int:
    """RoBERTa's, without padding or special ones, whichever model reads them."""
    encoded = AutoTokenizer.from_pretrained(BASE)(sentences_of(texts), add_special_tokens=False)
    return sum(map(len, encoded["input_ids"]))
