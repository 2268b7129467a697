"""The detector's network: an adapted encoder, and heads on its tokens, spans and segments.

The adapters learn together with the token head and the span head, which names techniques. The
segment head learns afterwards, while all else is frozen, from each token's cues: its vectors in the
top layer and in the middle one (or the last frozen one, if that is higher), its logits and its
repeats.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import torch
from torch import Tensor, nn

from propspan.core.errors import UserError
from propspan.detector.architecture import Architecture
from propspan.detector.repeats import SPAN_FEATURES, TOKEN_FEATURES, Repeats
from propspan.detector.runtime.bert import Bert
from propspan.detector.runtime.frozen import FrozenEncoder
from propspan.detector.runtime.lora import add_adapters
from propspan.detector.runtime.threads import map_on_cores
from propspan.detector.segment_head import SegmentHead
from propspan.detector.stems import english_stems, foreign_stems
from propspan.detector.windows import Placed, Window, batches_of, plain, tokenize, windows_of
from propspan.nn.alignment import Tokens
from propspan.nn.pooling import range_means

SUMMARY_WIDTH = 256
SURROUNDING_TOKENS = 12
TOKENS_ON_CORE = 512
"""A larger batch falls out of the cache."""
TOKENS_ON_GPU = 8192

# The columns of a token's outputs
SUMMARY = slice(0, SUMMARY_WIDTH)
SENTENCE = SUMMARY_WIDTH
"""Its mean over a sentence is the sentence's logit."""
INSIDE = SUMMARY_WIDTH + 1
TECHNIQUES = slice(SUMMARY_WIDTH + 2, None)
TAGS = slice(INSIDE, None)


@dataclass(frozen=True)
class Prepared:
    """An article, ready for the network."""

    text: str
    tokens: Tokens
    windows: list[Window]
    repeats: Repeats
    features: Tensor  # (token, feature)


class Encoded(NamedTuple):
    """What the network made of an article's tokens."""

    outputs: Tensor  # (token, output)
    cues: Tensor  # (token, cue)


class Network(nn.Module):
    """All of a detector's weights. It has a segment head only once that has been trained."""

    def __init__(self, architecture: Architecture, techniques: int) -> None:
        super().__init__()
        self.architecture = architecture
        self.encoder = load_encoder(architecture)
        self.encoder_digest = self.encoder.digest()
        if architecture.frozen_layers >= self.encoder.depth:
            raise UserError(f"frozen_layers must be under the encoder's {self.encoder.depth}")
        for layer in self.encoder.upper_layers(architecture.frozen_layers):
            add_adapters(layer, architecture.rank)
        self.token_head = nn.Linear(self.encoder.width, SUMMARY_WIDTH + 2 + techniques)
        self.repeat_head = nn.Linear(TOKEN_FEATURES, SUMMARY_WIDTH + 2 + techniques, bias=False)
        self.span_vectors = nn.Linear(4 * SUMMARY_WIDTH, SUMMARY_WIDTH)
        self.span_features = nn.Linear(SPAN_FEATURES + 1, SUMMARY_WIDTH)
        self.span_head = nn.Sequential(
            nn.GELU(), nn.Dropout(0.1), nn.Linear(SUMMARY_WIDTH, techniques)
        )
        self.segment_head: SegmentHead | None = None
        self.middle_layer = max(self.encoder.depth // 2, architecture.frozen_layers)
        self.cue_width = 2 * self.encoder.width + 2 + techniques + TOKEN_FEATURES
        with torch.no_grad():
            # Most tokens are in no span. Starting there spares the encoder a violent first step.
            self.token_head.weight[SENTENCE:] *= 0.1
            self.repeat_head.weight[SENTENCE:] = 0
            self.token_head.bias[SENTENCE:] = torch.tensor([-1.0, -1.5, *[-4.5] * techniques])

    def prepare(self, text: str, language: str | None = None) -> Prepared:
        """Tokenize an article, cut it into windows and count its repeats, by default as English."""
        shape, text = self.architecture, plain(text)
        tokens = tokenize(text, self.encoder.tokenizer)
        windows = list(windows_of(text, tokens, shape.window, shape.context))
        if not shape.repeats:
            repeats = Repeats([])
        elif shape.english_stems or language in (None, "en"):
            repeats = Repeats(english_stems(text))
        else:
            repeats = Repeats(foreign_stems(text, tokens))
        features = torch.tensor(repeats.of_tokens(tokens)).view(-1, TOKEN_FEATURES)
        return Prepared(text, tokens, windows, repeats, features)

    def lower(self, ids: list[list[int]]) -> Tensor:
        """What the encoder can do once for all epochs, on windows of one length."""
        return self.encoder.lower(ids, self.architecture.frozen_layers)

    def upper(self, vectors: Tensor, features: Tensor, mask: Tensor | None = None) -> Tensor:
        """The adapted layers and the token heads. Gives (window, token, output)."""
        vectors = self.encoder.upper(vectors, self.architecture.frozen_layers, mask)
        return self._token_outputs(vectors, features)

    def describe_spans(self, article: Prepared, extents: Sequence[tuple[int, int]]) -> Tensor:
        """Each span's repeats and length, as (span, feature)."""
        lengths = (log(max(1, len(article.tokens.within(*extent)))) for extent in extents)
        rows = zip(article.repeats.of_spans(extents), lengths, strict=True)
        return torch.tensor([[*repeats, length] for repeats, length in rows])

    def classify(
        self, outputs: Tensor, spans: Sequence[tuple[range, range]], features: Tensor
    ) -> Tensor:
        """Technique logits for spans, each as its rows of `outputs` and the rows of its text."""
        parts: list[range] = []
        for tokens, text in spans:
            start, stop = tokens.start - SURROUNDING_TOKENS, tokens.stop + SURROUNDING_TOKENS
            around = range(max(start, text.start), min(stop, text.stop))
            parts += tokens[:1], tokens[-1:], tokens, around
        device = self.span_vectors.weight.device
        means = range_means(outputs, parts).to(device).unflatten(0, (len(spans), -1))
        hidden = self.span_vectors(means[..., SUMMARY].flatten(1))
        hidden = hidden + self.span_features(features.to(device))
        logits: Tensor = self.span_head(hidden).float() + means[:, 2, TECHNIQUES]
        return logits

    def read(self, articles: Sequence[Prepared], whole_cues: bool = False) -> list[Encoded]:
        """Run the encoder and the token heads.

        Cues are large, so they are kept whole only on request, for a segment head to learn from.
        Otherwise the segment head shrinks them, and without one there are none.
        """
        head = self.segment_head
        cue_width = self.cue_width if whole_cues else head.projection.out_features if head else 0
        widths = [self.token_head.out_features, cue_width]

        def encode(ids: list[list[int]], features: Tensor) -> Tensor:
            middle, top = self.encoder.middle_and_top(ids, self.middle_layer)
            outputs = self._token_outputs(top, features)
            if not cue_width:
                return outputs.cpu()
            parts = middle[:, 1:-1], top[:, 1:-1], outputs[..., SENTENCE:], features.to(top.device)
            cues = torch.cat([part.float() for part in parts], dim=2)
            if head and not whole_cues:
                cues = head.project(cues)
            return torch.cat([outputs, cues], dim=2).cpu()

        results = [torch.empty(len(article.tokens), sum(widths)) for article in articles]
        for index, window, rows in self.over_windows(encode, articles):
            own, shift = window.own, window.seen.start
            kept = rows[own.start - shift : own.stop - shift]
            # A copy in torch would wake threads, which then spin on the workers' cores.
            results[index].numpy()[own.start : own.stop] = kept.numpy()
        return [Encoded(*result.split(widths, dim=1)) for result in results]

    def over_windows(
        self, function: Callable[[list[list[int]], Tensor], Tensor], articles: Sequence[Prepared]
    ) -> Iterator[tuple[int, Window, Tensor]]:
        """Each window with its article's index, and the function's result on its tokens."""

        def run(batch: list[Placed]) -> Tensor:
            parts = [(articles[i], slice(w.seen.start, w.seen.stop)) for i, w in batch]
            return function(
                [article.tokens.ids[seen] for article, seen in parts],
                torch.stack([article.features[seen] for article, seen in parts]),
            )

        on_cpu = self.token_head.weight.is_cpu
        windows = [article.windows for article in articles]
        batches = list(batches_of(windows, TOKENS_ON_CORE if on_cpu else TOKENS_ON_GPU))
        results = map_on_cores(run, batches) if on_cpu else map(run, batches)
        for batch, rows in zip(batches, results, strict=True):
            for (index, window), result in zip(batch, rows, strict=True):
                yield index, window, result

    def _token_outputs(self, vectors: Tensor, features: Tensor) -> Tensor:
        own: Tensor = self.token_head(vectors[:, 1:-1].float())
        repeats: Tensor = self.repeat_head(features.to(vectors.device))
        return own.float() + repeats.float()


def load_encoder(architecture: Architecture) -> FrozenEncoder:
    """Load the encoder without adapters, by the quick path if it has one."""
    name, revision, layers = architecture.encoder, architecture.revision, architecture.layers
    if Bert.can_load(name, revision):
        return Bert(name, revision, layers)
    from propspan.detector.runtime.any_encoder import AnyEncoder  # transformers is slow to import.

    return AnyEncoder(name, revision, layers)
