"""A frozen BERT or RoBERTa, read straight from its published files.

The detector runs on this because importing transformers takes longer than reading an article.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn

from propspan.core.errors import UserError
from propspan.core.hub import BERT_LIKE, with_revision
from propspan.detector.runtime.frozen import FrozenEncoder, Ids
from propspan.nn.downloads import fetch_encoder, fetch_file, find_file
from propspan.nn.kernels import attend

Weights = Mapping[str, Tensor]


class Joined(nn.ModuleList):
    """Layers that take the same input, with their outputs side by side."""

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.cat([layer(inputs) for layer in self], dim=-1)


class Layer(nn.Module):
    """One layer of the encoder: attention, and then a feed-forward block."""

    def __init__(self, weights: Weights, prefix: str, heads: int, epsilon: float) -> None:
        super().__init__()
        self.heads = heads
        self.project = Joined(
            _linear(weights, f"{prefix}.attention.self.{part}")
            for part in ("query", "key", "value")
        )
        self.mix = _linear(weights, f"{prefix}.attention.output.dense")
        self.first_norm = _norm(weights, f"{prefix}.attention.output.LayerNorm", epsilon)
        self.expand = _linear(weights, f"{prefix}.intermediate.dense")
        self.contract = _linear(weights, f"{prefix}.output.dense")
        self.second_norm = _norm(weights, f"{prefix}.output.LayerNorm", epsilon)

    def forward(self, vectors: Tensor, mask: Tensor | None = None) -> Tensor:
        """Vectors are (sequence, token, width). The mask is true for real tokens."""
        projected = self.project(vectors).unflatten(2, (3, self.heads, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4)
        attended = attend(query, key, value, None if mask is None else mask[:, None, None, :])
        vectors = self.first_norm(vectors + self.mix(attended.flatten(2)))
        expanded = nn.functional.gelu(self.expand(vectors))
        return self.second_norm(vectors + self.contract(expanded))  # type: ignore[no-any-return]


class Bert(FrozenEncoder):
    """An encoder's tokenizer, embeddings and layers, of which any range can run alone."""

    def __init__(self, name: str, revision: str | None = None, layers: int | None = None) -> None:
        """`name` is one on Hugging Face, or a folder. `layers` keeps only the lowest ones."""
        super().__init__()
        config = _config(name, revision)
        try:
            self.source = fetch_file(name, "model.safetensors", revision)
            published = load_file(self.source)
            weights = {_plain_name(key): tensor.float() for key, tensor in published.items()}
            self.tokenizer = _tokenizer(name, revision)

            heads, epsilon = config["num_attention_heads"], config.get("layer_norm_eps", 1e-12)
            first_position = 0 if config["model_type"] == "bert" else config["pad_token_id"] + 1
            self.words = nn.Parameter(weights["embeddings.word_embeddings.weight"])
            self.positions = nn.Parameter(
                weights["embeddings.position_embeddings.weight"][first_position:]
                + weights["embeddings.token_type_embeddings.weight"][0]
            )
            self.norm = _norm(weights, "embeddings.LayerNorm", epsilon)
            self.layers = nn.ModuleList(
                Layer(weights, f"encoder.layer.{index}", heads, epsilon)
                for index in range(layers or config["num_hidden_layers"])
            )
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise UserError(f"Cannot load the encoder {name}: {error}") from error
        self.width, self.depth = self.words.shape[1], len(self.layers)
        self.opening, *_, self.closing = self.tokenizer.encode("a").ids
        self.requires_grad_(False)

    @staticmethod
    def can_load(name: str, revision: str | None) -> bool:
        """Say whether an encoder is of the families, and in the file, that this class knows."""
        config = _config(name, revision)
        is_known = config.get("model_type") in BERT_LIKE and config.get("hidden_act") == "gelu"
        return is_known and bool(find_file(name, "model.safetensors", revision))

    def convertible(self) -> Iterator[Tensor]:
        """The vocabulary stays as it is, since a text reads little of it."""
        return (parameter for parameter in self.parameters() if parameter is not self.words)

    def upper_layers(self, frozen: int) -> Sequence[nn.Module]:
        return list(self.layers)[frozen:]

    def embed(self, ids: Ids) -> Tensor:
        """Give the vectors that enter the first layer."""
        words = self.words[self.framed(ids)].to(self.positions.dtype)
        vectors: Tensor = self.norm(words + self.positions[: words.shape[1]])
        return vectors

    def lower(self, ids: Ids, frozen: int) -> Tensor:
        return _through(list(self.layers)[:frozen], self.embed(ids))

    def upper(self, lowered: Tensor, frozen: int, mask: Tensor | None = None) -> Tensor:
        return _through(self.upper_layers(frozen), lowered, mask)

    def middle_and_top(self, ids: Ids, middle: int) -> tuple[Tensor, Tensor]:
        vectors = self.lower(ids, middle)
        return vectors, self.upper(vectors, middle)


def _through(layers: Sequence[nn.Module], vectors: Tensor, mask: Tensor | None = None) -> Tensor:
    for layer in layers:
        vectors = layer(vectors, mask)
    return vectors


def _config(name: str, revision: str | None) -> dict[str, Any]:
    try:
        return dict(json.loads(fetch_file(name, "config.json", revision).read_bytes()))
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot load the encoder {name}: {error}") from error


def _tokenizer(name: str, revision: str | None) -> Tokenizer:
    if path := find_file(name, "tokenizer.json", revision):
        tokenizer = Tokenizer.from_buffer(path.read_bytes())
    else:
        # The first BERTs were published with only a vocabulary, which transformers builds on.
        fetch_file(name, "vocab.txt", revision)
        from transformers import AutoTokenizer

        folder = fetch_encoder(with_revision(name, revision))
        tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
    tokenizer.no_padding()
    return tokenizer


def _plain_name(key: str) -> str:
    key = key.removeprefix("bert.").removeprefix("roberta.")
    return key.replace(".gamma", ".weight").replace(".beta", ".bias")


def _linear(weights: Weights, name: str) -> nn.Module:
    outputs, inputs = weights[f"{name}.weight"].shape
    return _filled(nn.Linear(inputs, outputs, device="meta"), weights, name)


def _norm(weights: Weights, name: str, epsilon: float) -> nn.Module:
    return _filled(nn.LayerNorm(len(weights[f"{name}.weight"]), epsilon), weights, name)


def _filled(module: nn.Module, weights: Weights, name: str) -> nn.Module:
    own = {part: weights[f"{name}.{part}"] for part in ("weight", "bias")}
    module.load_state_dict(own, assign=True)
    return module
