"""Da San Martino et al. (2019): a sentence classifier that gates a token classifier."""

from typing import Literal

from pydantic import Field

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of the multi-granularity network."""

    encoder: str
    gate: Literal["relu", "sigmoid"] = "relu"
    features: list[str] = []
    """Feature groups. A linear classifier on them adds its logits to the sentence's."""
    token_loss_share: float = Field(0.9, ge=0, le=1)
    max_length: int = Field(512, ge=4)
    dropout: float = Field(0.1, ge=0, lt=1)
