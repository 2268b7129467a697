"""What the network made of an article, by word and in characters."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from torch import Tensor

from propspan.core.errors import UserError
from propspan.core.sentences import LINE_BREAK
from propspan.detector.architecture import Architecture
from propspan.detector.network import SENTENCE, TAGS, Network, Prepared
from propspan.detector.runtime.int8 import has_int8, quantise
from propspan.detector.runtime.lora import merge_adapters
from propspan.nn.device import Device
from propspan.nn.weights import load_weights

Array = NDArray[np.float32]
Extent = tuple[int, int]
BLANK_LINE = re.compile(rf"(?>{LINE_BREAK.pattern})[ \t\xa0]*(?:{LINE_BREAK.pattern})|\u2029")


class Reading:
    """Spans are made of whole words, so that none starts inside one."""

    def __init__(self, text: str, article: Prepared, outputs: Tensor, network: Network) -> None:
        self.article, self.outputs, self.network = article, outputs, network
        tokens = article.tokens
        firsts = tokens.word_starts(text)
        stops = [*firsts[1:], len(tokens)][: len(firsts)]
        self.starts = [tokens.starts[first] for first in firsts]
        self.ends = [tokens.ends[stop - 1] for stop in stops]
        self.is_punctuation = [
            not any(map(str.isalnum, text[start:end]))
            for start, end in zip(self.starts, self.ends, strict=True)
        ]
        self.paragraphs = {bisect_left(self.starts, m.end()) for m in BLANK_LINE.finditer(text)}
        """The words that follow a blank line."""

        sums = np.add.reduceat(outputs[:, TAGS].numpy(), np.array(firsts, dtype=int))
        logits = (sums / np.subtract(stops, firsts)[:, None]).astype(np.float32)
        self.inside: Array = logits[:, 0]
        """Each word's logit of lying in a span."""
        self.techniques: Array = logits[:, 1:]

    def extent(self, words: range) -> Extent:
        return self.starts[words.start], self.ends[words.stop - 1]

    def sentence_evidence(self, extent: Extent) -> list[float]:
        tokens = self._tokens(extent)
        rows = self.outputs[tokens.start : tokens.stop].numpy()
        return [float(rows[:, SENTENCE].mean()), float(rows[:, TAGS.start].max())]

    @torch.no_grad()
    def classify(self, extents: Sequence[Extent]) -> Array:
        """The probability of each technique, as (span, technique)."""
        if not extents:
            return self.techniques[:0]
        spans = [(self.outputs, self._tokens(extent)) for extent in extents]
        logits = self.network.classify(spans, self.network.describe_spans(self.article, extents))
        return logits.softmax(dim=1).cpu().numpy()

    def _tokens(self, extent: Extent) -> range:
        """A range with no token in it, only spaces, borrows the next one."""
        tokens = self.article.tokens.within(*extent)
        first = min(tokens.start, len(self.outputs) - 1)
        return tokens or range(first, first + 1)


class Reader:
    """A trained network, made ready to run: in 8-bit integers where the CPU has them."""

    def __init__(
        self,
        architecture: Architecture,
        techniques: int,
        weights: Path,
        int8: bool = True,
        device: Device | None = None,
    ) -> None:
        # Making the heads draws random numbers, which must not disturb the caller's.
        with torch.random.fork_rng(devices=[]):
            self.network = Network(architecture, techniques)
        try:
            load_weights(self.network, weights)
        except (SafetensorError, ValueError, RuntimeError) as error:
            cause = str(error).splitlines()[0]
            raise UserError(
                f"The weights in {weights} do not fit {architecture.encoder}: {cause}"
            ) from error
        merge_adapters(self.network)
        device = device or Device.best()
        if int8 and device.type == "cpu" and has_int8():
            quantise(self.network.encoder, device.dtype)
        self.network.encoder.to(device.dtype)
        self.network.to(device.type).eval()

    @torch.no_grad()
    def read(self, texts: Sequence[str]) -> list[Reading]:
        articles = [self.network.prepare(text) for text in texts]
        parts = zip(texts, articles, self.network.read(articles), strict=True)
        return [Reading(text, article, outputs, self.network) for text, article, outputs in parts]
