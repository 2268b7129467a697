"""An encoder fine-tuned with a softmax layer on [CLS]."""

from pydantic import Field

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of a fine-tuned sentence classifier."""

    encoder: str
    max_length: int = Field(512, ge=4)
    dropout: float = Field(0.1, ge=0, lt=1)
    threshold: float = Field(0.5, gt=0, lt=1)
