"""The shape of an encoder, from its files or from its configuration alone."""

from dataclasses import replace
from typing import Any

import torch
from transformers import AutoConfig, AutoModel

from propspan.core.errors import UserError
from propspan.core.hub import split_revision
from propspan.nn.downloads import fetch_file
from propspan.nn.encoder import load_pretrained
from propspan.training.needs import EncoderShape


def load_encoder_shape(encoder: str) -> EncoderShape:
    """Load the encoder as a training would, which fetches its files and shows that they work."""
    tokenizer, model = load_pretrained(AutoModel, encoder)
    has_both = None not in (tokenizer.cls_token_id, tokenizer.sep_token_id)
    return replace(_shape(model), has_cls_and_sep=has_both)


def look_up_encoder_shape(encoder: str) -> EncoderShape:
    """Give the shape without fetching or allocating any weights."""
    name, revision = split_revision(encoder)
    try:
        config = AutoConfig.from_pretrained(fetch_file(name, "config.json", revision).parent)
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot read the configuration of {encoder}: {error}") from error
    with torch.device("meta"):
        return _shape(AutoModel.from_config(config))


def _shape(model: Any) -> EncoderShape:
    return EncoderShape(
        model_type=model.config.model_type,
        layers=model.config.num_hidden_layers,
        width=model.config.hidden_size,
        parameters=model.num_parameters(),
        embedding_parameters=model.get_input_embeddings().weight.numel(),
        has_decoder=model.config.is_encoder_decoder,
    )
