"""An encoder with a CRF over BIO tags."""

from pydantic import Field, PositiveInt

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    encoder: str
    max_length: int = Field(128, ge=4)
    dropout: float = Field(0.1, ge=0, lt=1)
    features: list[str] = []
    """If any, each token's vector is joined with those of its sentence."""
    oversampling: PositiveInt = 1
    """How many times an epoch holds each sentence with propaganda."""
