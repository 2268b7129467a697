"""T5: the sentence goes in, and the name of its class comes out as text."""

from pydantic import Field

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    encoder: str
    """An encoder-decoder model."""
    max_length: int = Field(512, ge=4)
