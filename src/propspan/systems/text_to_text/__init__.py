"""T5: the sentence goes in, and the name of its class comes out as text."""

from collections.abc import Iterator

from pydantic import Field

from propspan.training.needs import EncoderShape
from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of a text-to-text classifier."""

    encoder: str
    """An encoder-decoder model."""
    max_length: int = Field(512, ge=4)

    def faults_with(self, encoder: EncoderShape) -> Iterator[str]:
        if not encoder.has_decoder:
            yield f"it needs an encoder-decoder model, and {encoder.model_type} has no decoder"
