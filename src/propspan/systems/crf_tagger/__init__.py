"""An encoder with a CRF over BIO tags."""

from pydantic import Field, PositiveInt

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of a CRF tagger."""

    encoder: str
    max_length: int = Field(128, ge=4)
    dropout: float = Field(0.1, ge=0, lt=1)
    features: list[str] = []
    """Feature groups. If there are any, each token's vector is joined with its sentence's."""
    oversampling: PositiveInt = 1
    """How many times an epoch holds each sentence with propaganda."""
