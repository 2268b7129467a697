"""A linear layer on the cached [CLS] vectors of an encoder that does not learn."""

from pydantic import Field

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of a classifier on a frozen encoder's vectors."""

    frozen_encoder: str
    threshold: float = Field(0.5, gt=0, lt=1)
