"""Run a trained network, and hold what it made of an article by word and in characters."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from propspan.core.errors import UserError
from propspan.detector.architecture import Architecture
from propspan.detector.language import language_of
from propspan.detector.network import SENTENCE, TAGS, Encoded, Network, Prepared
from propspan.detector.runtime.bert import Bert
from propspan.detector.runtime.devices import Arithmetic, choose_arithmetic
from propspan.detector.runtime.lora import merge_adapters
from propspan.detector.runtime.quantising import round_layers, use_rounded
from propspan.detector.runtime.rounded_cache import Layers, cached_layers
from propspan.detector.segment_head import SegmentHead
from propspan.nn.weights import WEIGHTS, restore_weights

Array = NDArray[np.float32]
Extent = tuple[int, int]
SEGMENT_HEAD = "segment_head."
"""The names of the segment head's weights start with this."""


class Reading:
    """An article's words, each with the mean of its tokens, so that no span starts inside one."""

    def __init__(self, text: str, article: Prepared, encoded: Encoded, network: Network) -> None:
        self.text, self.article, self.network = text, article, network
        self.outputs = encoded.outputs
        tokens = article.tokens
        firsts = tokens.word_starts(text)
        stops = [*firsts[1:], len(tokens)][: len(firsts)]
        self.starts = [tokens.starts[first] for first in firsts]
        self.ends = [tokens.ends[stop - 1] for stop in stops]
        self.is_punctuation = [
            not any(map(str.isalnum, text[start:end]))
            for start, end in zip(self.starts, self.ends, strict=True)
        ]

        sizes = torch.tensor(stops, dtype=torch.long) - torch.tensor(firsts, dtype=torch.long)
        logits = _means(self.outputs[:, TAGS], sizes).numpy()
        self.inside: Array = logits[:, 0]
        """Each word's logit of lying in a span."""
        self.techniques: Array = logits[:, 1:]
        self.cues = _means(encoded.cues, sizes)

    def extent(self, words: range) -> Extent:
        """The characters from the first of these words to the last."""
        return self.starts[words.start], self.ends[words.stop - 1]

    def sentence_evidence(self, extent: Extent) -> list[float]:
        """The sentence's own logit, and that of its likeliest token."""
        tokens = self._tokens(extent)
        rows = self.outputs[tokens.start : tokens.stop].numpy()
        return [float(rows[:, SENTENCE].mean()), float(rows[:, TAGS.start].max())]

    @torch.no_grad()
    def classify(self, extents: Sequence[Extent]) -> Array:
        """The probability of each technique, as (span, technique)."""
        if not extents:
            return self.techniques[:0]
        spans = [(self._tokens(extent), range(len(self.outputs))) for extent in extents]
        features = self.network.describe_spans(self.article, extents)
        return self.network.classify(self.outputs, spans, features).softmax(dim=1).cpu().numpy()

    def _tokens(self, extent: Extent) -> range:
        """A range with no token in it, only spaces, borrows the next one."""
        tokens = self.article.tokens.within(*extent)
        first = min(tokens.start, len(self.outputs) - 1)
        return tokens or range(first, first + 1)


class Reader:
    """A trained network, made ready to run."""

    def __init__(
        self,
        architecture: Architecture,
        techniques: int,
        weights: Path,
        arithmetic: Arithmetic | None = None,
        cache_as: str | None = None,
    ) -> None:
        """With `cache_as`, a digest of the weights, layers in 8-bit integers are kept on disk."""
        self.network = network = _load_network(architecture, techniques, weights)
        encoder, (device, int8) = network.encoder, arithmetic or choose_arithmetic()
        self.arithmetic = Arithmetic(device, int8 and isinstance(encoder, Bert))
        if int8 and isinstance(encoder, Bert):

            def rounded() -> Layers:
                merge_adapters(network)
                return round_layers(encoder)

            made_of = cache_as and [cache_as, network.encoder_digest]
            layers = cached_layers(made_of, rounded) if made_of else rounded()
            use_rounded(encoder, layers, device.dtype)
        else:
            merge_adapters(network)
        encoder.use_dtype(device.dtype)
        network.to(device.type).eval()

    @torch.no_grad()
    def read(
        self,
        texts: Sequence[str],
        languages: Sequence[str | None] | None = None,
        whole_cues: bool = False,
    ) -> list[Reading]:
        """Read texts together. Each gets the reading that it would get alone.

        Without `languages`, each text's is told from it. None among them stands for an unknown one.
        """
        articles = list(
            map(self.network.prepare, texts, languages or map(language_of, texts), strict=True)
        )
        parts = zip(texts, articles, self.network.read(articles, whole_cues), strict=True)
        return [Reading(text, article, encoded, self.network) for text, article, encoded in parts]


def _load_network(architecture: Architecture, techniques: int, folder: Path) -> Network:
    # Making the heads draws random numbers, which must not disturb the caller's.
    with torch.random.fork_rng(devices=[]):
        network = Network(architecture, techniques)
        try:
            weights = load_file(folder / WEIGHTS)
            if any(name.startswith(SEGMENT_HEAD) for name in weights):
                network.segment_head = SegmentHead(network.cue_width)
            restore_weights(network, weights)
        except (SafetensorError, ValueError, RuntimeError) as error:
            cause = str(error).splitlines()[0]
            raise UserError(
                f"The weights in {folder} do not fit {architecture.encoder}: {cause}"
            ) from error
    return network


def _means(rows: Tensor, sizes: Tensor) -> Tensor:
    """The mean of each run of rows, for runs of these sizes."""
    sums = rows.new_zeros(len(sizes), rows.shape[1])
    return sums.index_add_(0, torch.repeat_interleave(sizes), rows).div_(sizes[:, None])
