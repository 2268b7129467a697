"""The network of both models: an encoder, a BiLSTM over the words, and a linear layer on spans."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.utils.checkpoint import checkpoint

from propspan.nn.alignment import Tokens
from propspan.nn.device import gpu_memory
from propspan.nn.encoder import Encoder
from propspan.systems.shared.enumeration.settings import SpanSettings
from propspan.systems.shared.enumeration.terms import Terms
from propspan.systems.shared.enumeration.words import Words

WIDTH_EMBEDDING = 20
TOKENS_KEPT = 1024
"""On a CPU, how many of an article's tokens keep their activations for the backward pass."""
TOKENS_AT_ONCE = 512
"""On a CPU, how many of its other tokens are encoded together."""
ACTIVATION_BYTES = 140
"""What XLNet, our most demanding encoder, keeps in float32 for each token, layer and dimension."""
ACTIVATIONS_SHARE_OF_GPU = 1 / 3


@dataclass(frozen=True)
class Encodable:
    """An article as the encoder's segments of token ids, with the tokens of each word."""

    segments: list[list[int]]
    pairs: Tensor  # (pair, word and token), since a token such as `."` can serve two words
    words: int


class SpanNetwork(nn.Module):
    """Turns an article into the terms from which any of its spans can be scored."""

    def __init__(self, settings: SpanSettings, classes: int) -> None:
        super().__init__()
        self.encoder = Encoder(settings.encoder)
        self.room = self.encoder.room(settings.max_length)
        self.articles_in_batch = settings.batch_size
        self.lstm = nn.LSTM(self.encoder.width, settings.hidden, bidirectional=True)
        self.attention = nn.Linear(self.encoder.width, 1, bias=False)
        self.widths = nn.Embedding(settings.max_width, WIDTH_EMBEDDING)
        nn.init.xavier_uniform_(self.widths.weight)
        self.parts = [2 * settings.hidden, 2 * settings.hidden, self.encoder.width, WIDTH_EMBEDDING]
        """A span's vector: its first and last BiLSTM states, its attended mean, and its width."""
        self.classifier = nn.Linear(sum(self.parts), classes)

    def prepare(self, text: str, words: Words) -> Encodable:
        """Tokenize an article, and cut it into consecutive segments that fit the encoder."""
        tokens = Tokens.of(text, [(0, len(text))], self.encoder.tokenizer.backend_tokenizer)
        pairs = [
            (word, token)
            for word, extent in enumerate(zip(words.starts, words.ends, strict=True))
            for token in tokens.within(*extent)
        ]
        segments = [tokens.ids[i : i + self.room] for i in range(0, len(tokens) or 1, self.room)]
        return Encodable(segments, torch.tensor(pairs, dtype=torch.long).view(-1, 2), len(words))

    def forward(self, article: Encodable) -> Terms:
        vectors = self.word_vectors(article)
        # Half precision would blur the LSTM's long sums, and these layers cost little.
        with torch.autocast(vectors.device.type, enabled=False):
            return self.terms(vectors, self.lstm(vectors)[0])

    def word_vectors(self, article: Encodable) -> Tensor:
        """Encode an article, and give the mean of each word's tokens as (word, width)."""
        kept, size = (max(1, tokens // self.room) for tokens in self.token_limits())
        earlier, last = article.segments[:-kept], article.segments[-kept:]
        # Only the last segments keep their activations, and the others are encoded again for
        # their gradient. So the longest article needs little more memory than a usual one.
        groups = (earlier[first : first + size] for first in range(0, len(earlier), size))
        vectors = torch.cat([*map(self._encode_twice, groups), self._encode(last)])
        words, tokens = article.pairs.to(vectors.device).unbind(dim=1)
        sums = vectors.new_zeros(article.words, self.encoder.width)
        sums = sums.index_add(0, words, vectors.index_select(0, tokens))
        return sums / words.bincount(minlength=article.words).clamp(min=1)[:, None]

    def token_limits(self) -> tuple[int, int]:
        """Give how many tokens keep their activations, and how many others are encoded at once."""
        device = self.attention.weight.device
        if device.type == "cpu":
            return TOKENS_KEPT, TOKENS_AT_ONCE
        layers = self.encoder.model.config.num_hidden_layers
        bytes_for_token = ACTIVATION_BYTES * layers * self.encoder.width
        tokens = int(ACTIVATIONS_SHARE_OF_GPU * gpu_memory(device) / bytes_for_token)
        return tokens // self.articles_in_batch, tokens

    def terms(self, vectors: Tensor, states: Tensor) -> Terms:
        """Apply each part of the linear classifier to every word's vector or BiLSTM state."""
        first, last, content, width = self.classifier.weight.split(self.parts, dim=1)
        return Terms(
            first=linear(states, first),
            last=linear(states, last),
            content=linear(vectors, content),
            attention=self.attention(vectors)[:, 0],
            width=linear(self.widths.weight, width, self.classifier.bias),
        )

    def _encode_twice(self, segments: list[list[int]]) -> Tensor:
        """Encode without keeping activations, which the backward pass then computes again.

        torch repeats the same dropout only on the devices of the tensors that it is passed, so it
        is passed an empty one.
        """
        on_device = torch.empty(0, device=self.attention.weight.device)
        vectors: Tensor = checkpoint(
            lambda _: self._encode(segments), on_device, use_reentrant=False
        )
        return vectors

    def _encode(self, segments: list[list[int]]) -> Tensor:
        """Give (token, width). Only the last segment is short, so any padding comes at the end."""
        return self.encoder.read(segments)[1].flatten(end_dim=1).float()
