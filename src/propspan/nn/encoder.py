"""A pretrained transformer with its tokenizer, by Hugging Face name or from a folder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from propspan.errors import UserError

USUAL_LIMIT = 512


class Encoder(nn.Module):
    def __init__(self, name: str, revision: str | None = None) -> None:
        super().__init__()
        # Loading reports the language-model head as unused, which it is meant to be.
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        try:
            self.tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
            self.model = AutoModel.from_pretrained(name, revision=revision, dtype=torch.float32)
        except (OSError, ValueError) as error:
            raise UserError(f"Cannot load the encoder {name}: {error}") from error
        if hasattr(self.model, "pooler"):
            self.model.pooler = None
        self.width: int = self.model.config.hidden_size
        self.limit: int = min(self.tokenizer.model_max_length, USUAL_LIMIT)

    def tokenize(self, texts: Sequence[str], limit: int | None = None) -> list[list[int]]:
        """Each text's token ids, with the special ones, cut at the limit."""
        if not texts:
            return []
        limit = min(limit or self.limit, self.limit)
        return list(self.tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"])

    def forward(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        """Vectors as (sequence, token, width), padded on the right to the longest sequence."""
        rows = [torch.tensor(ids) for ids in sequences]
        ids = pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        mask = pad_sequence([torch.ones_like(row) for row in rows], batch_first=True)
        device = self.model.device
        output = self.model(input_ids=ids.to(device), attention_mask=mask.to(device))
        vectors: Tensor = output.last_hidden_state
        return vectors

    def cls_vectors(self, sequences: Sequence[Sequence[int]], vectors: Tensor) -> Tensor:
        """The vector of each sequence's [CLS] token, which XLNet puts last."""
        cls = self.tokenizer.cls_token_id
        positions = [len(ids) - 1 if ids[-1] == cls else 0 for ids in sequences]
        return vectors[torch.arange(len(sequences)), positions]
