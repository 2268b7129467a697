"""Vorakitphan et al.'s technique classifier: logits from sentence, span and features."""

from pydantic import Field, PositiveFloat, PositiveInt

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of the sentence-span classifier."""

    encoder: str
    alpha: PositiveFloat
    """The joint loss is this times the mean of the parts' losses."""
    features: list[str] = []
    """Feature groups. If there are any, a BiLSTM over them gives a third set of logits."""
    sentence_length: int = Field(128, ge=4)
    span_length: int = Field(20, ge=4)
    hidden: PositiveInt = 256
    dropout: float = Field(0.1, ge=0, lt=1)
