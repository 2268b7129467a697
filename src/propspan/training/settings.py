"""Settings that systems share. They import no torch, so that the config is checked at once."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from propspan.settings import Section


class LoopSettings(Section):
    epochs: list[PositiveInt] = Field(min_length=1)
    """Predictions are written after each of these. The weights of the last are kept."""
    patience: PositiveInt | None = None
    """Stop once this many listed epochs have not lowered the validation loss."""
    learning_rate: PositiveFloat
    batch_size: PositiveInt = 16
    weight_decay: NonNegativeFloat = 0.01
    schedule: Literal["constant", "linear"] = "constant"
    warmup_share: float = Field(0.0, ge=0, lt=1)
    max_gradient_norm: PositiveFloat = 1.0
