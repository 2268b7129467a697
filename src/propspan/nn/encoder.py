"""A pretrained transformer with its tokenizer, by Hugging Face name or from a folder."""

from collections.abc import Sequence
from typing import Any

import torch
from safetensors import SafetensorError
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import (
    AttentionInterface,
    AttentionMaskInterface,
    AutoModel,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils import logging

from propspan.core.errors import UserError
from propspan.core.hub import BERT_LIKE
from propspan.nn.downloads import fetch_encoder
from propspan.nn.kernels import Dropout, attend
from propspan.nn.unpadding import Row

USUAL_LIMIT = 512
OUR_ATTENTION = "propspan"


def _attend(
    _: nn.Module, query: Tensor, key: Tensor, value: Tensor, mask: Tensor | None, **options: Any
) -> tuple[Tensor, None]:
    if row := options.get("row"):
        return row.attend(query, key, value, options["dropout"]), None
    return attend(query, key, value, mask, options["dropout"]), None


AttentionInterface.register(OUR_ATTENTION, _attend)
AttentionMaskInterface.register(OUR_ATTENTION, AttentionMaskInterface()["sdpa"])


def use_our_kernels(model: PreTrainedModel) -> None:
    """Give a model our dropout and, if it is like BERT, our attention."""
    if model.config.model_type in BERT_LIKE:
        model.set_attn_implementation(OUR_ATTENTION)
    for name, child in list(model.named_modules()):
        if type(child) is nn.Dropout:
            model.set_submodule(name, Dropout(child.p).train(child.training))


def load_pretrained(kind: Any, name: str) -> tuple[PreTrainedTokenizerBase, Any]:
    """Load a tokenizer and a model, where `kind` is one of transformers' Auto classes."""
    # Loading reports the language-model head as unused, which it is meant to be.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    folder = fetch_encoder(name)
    try:
        # On a GPU, transformers would otherwise download unpinned native code and run it.
        model = kind.from_pretrained(folder, dtype=torch.float32, use_kernels=False)
        use_our_kernels(model)
        return AutoTokenizer.from_pretrained(folder), model
    except (OSError, ValueError, SafetensorError) as error:
        raise UserError(f"Cannot load the encoder {name}: {error}") from error


def padded(
    sequences: Sequence[Sequence[int]], filler: int, device: torch.device
) -> tuple[Tensor, Tensor]:
    """Pad sequences on the right. Give them as (sequence, position), with a mask of real ones."""
    rows = [torch.tensor(row, dtype=torch.long) for row in sequences]
    mask = pad_sequence([torch.ones_like(row, dtype=torch.bool) for row in rows], batch_first=True)
    return pad_sequence(rows, batch_first=True, padding_value=filler).to(device), mask.to(device)


class Encoder(nn.Module):
    """A transformer and its tokenizer, which hides where each family puts its special tokens."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.tokenizer, self.model = load_pretrained(AutoModel, name)
        if hasattr(self.model, "pooler"):
            self.model.pooler = None
        self.width: int = self.model.config.hidden_size
        self.limit: int = min(self.tokenizer.model_max_length, USUAL_LIMIT)
        # BERT has special tokens on both sides of a text, and XLNet only after it.
        framed, [first, *rest] = (
            self.tokenizer("a", add_special_tokens=special)["input_ids"]
            for special in (True, False)
        )
        self.prefix: list[int] = framed[: framed.index(first)]
        self.suffix: list[int] = framed[len(self.prefix) + 1 + len(rest) :]

    def framed(self, ids: Sequence[int]) -> list[int]:
        """Put the special tokens around a text's ids."""
        return [*self.prefix, *ids, *self.suffix]

    def room(self, max_length: int) -> int:
        """Count the tokens of text that fit in a sequence of this length, beside special ones."""
        return min(max_length, self.limit) - len(self.framed([]))

    def tokenize(self, texts: Sequence[str], limit: int | None = None) -> list[list[int]]:
        """Give each text's token ids, with the special ones, cut at the limit."""
        if not texts:
            return []
        limit = min(limit or self.limit, self.limit)
        return list(self.tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"])

    def forward(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        """Encode ids that have their special tokens, as (sequence, token, width), padded right."""
        if self._skips_padding:
            row = Row(sequences)
            return row.spread(self._encode_row(sequences, row))
        ids, mask = padded(sequences, self.tokenizer.pad_token_id, self.model.device)
        vectors: Tensor = self.model(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        return vectors

    def summaries(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        """Give only the [CLS] vectors, for which the last layer need not finish the others.

        Outside training it does finish them, since that is where a collapse would show.
        """
        if not (self.training and self._skips_padding):
            return self.cls_vectors(sequences, self(sequences))
        row, after_attention = Row(sequences), self.model.encoder.layer[-1].attention.output
        with after_attention.register_forward_pre_hook(
            lambda _, inputs: tuple(tokens[:, row.starts] for tokens in inputs)
        ):
            return self._encode_row(sequences, row)

    def cls_vectors(self, sequences: Sequence[Sequence[int]], vectors: Tensor) -> Tensor:
        """Pick the vector of each sequence's [CLS] token, which XLNet puts last."""
        cls = self.tokenizer.cls_token_id
        positions = [len(ids) - 1 if ids[-1] == cls else 0 for ids in sequences]
        return vectors[torch.arange(len(sequences)), positions]

    def read(self, texts: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """Encode ids that lack special tokens. Give the [CLS] vectors, and (text, token, width)."""
        sequences = [self.framed(ids) for ids in texts]
        vectors, first = self(sequences), len(self.prefix)
        token_vectors = vectors[:, first : first + max(map(len, texts))]
        return self.cls_vectors(sequences, vectors), token_vectors

    @property
    def first_position(self) -> int:
        """A BERT-like model's first position id: BERT's is 0, and RoBERTa's follows padding's."""
        return getattr(self.model.embeddings, "padding_idx", -1) + 1

    @property
    def _skips_padding(self) -> bool:
        """A GPU is left its padding, since skipping it launches more kernels."""
        return bool(self.model.config.model_type in BERT_LIKE and self.model.device.type == "cpu")

    def _encode_row(self, sequences: Sequence[Sequence[int]], row: Row) -> Tensor:
        ids = row.join(padded(sequences, self.tokenizer.pad_token_id, self.model.device)[0])[None]
        vectors: Tensor = self.model(
            input_ids=ids,
            position_ids=self.first_position + row.positions[None],
            token_type_ids=torch.zeros_like(ids),
            row=row,
        ).last_hidden_state
        return vectors[0]
