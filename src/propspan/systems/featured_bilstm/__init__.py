"""A BiLSTM and two dense layers on a frozen encoder's [CLS] vector, joined with the features."""

from pydantic import Field, PositiveInt

from propspan.systems import frozen_linear


class Settings(frozen_linear.Settings):
    """The settings of the featured BiLSTM."""

    features: list[str] = Field(min_length=1)
    hidden: PositiveInt = 256
    dropout: float = Field(0.1, ge=0, lt=1)
