"""Encode pairs of texts in one pass, as if each text were alone.

A batch of spans is mostly padding, and a second pass reads all the weights again. So both texts of
a pair share a row, where a mask keeps them apart and each counts its positions from its own start.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from propspan.core.hub import BERT_LIKE
from propspan.nn.encoder import Encoder, padded

Ids = list[int]


def cls_vectors_of_pairs(encoder: Encoder, pairs: Sequence[tuple[Ids, Ids]]) -> Tensor:
    """Give the [CLS] vectors as (side, pair, width), for ids that have their special tokens."""
    model, device = encoder.model, encoder.model.device
    if model.config.model_type not in BERT_LIKE:  # Others make their own masks and positions.
        sides = zip(*pairs, strict=True)
        return torch.stack([encoder.summaries(texts) for texts in sides])

    ids, real = padded([a + b for a, b in pairs], encoder.tokenizer.pad_token_id, device)
    second_starts = torch.tensor([[len(first)] for first, _ in pairs], device=device)
    columns = torch.arange(ids.shape[1], device=device)
    is_second = columns >= second_starts
    together = (is_second[:, :, None] == is_second[:, None, :]) & real[:, None, :]
    positions = encoder.first_position + (columns - second_starts * is_second) * real
    vectors = model(ids, attention_mask=together[:, None], position_ids=positions).last_hidden_state
    return torch.stack([vectors[:, 0], vectors[torch.arange(len(pairs)), second_starts[:, 0]]])
