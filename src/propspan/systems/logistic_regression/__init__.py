"""Logistic regression on the cached features, alone or stacked with an encoder's [CLS] vector."""

from typing import Self

from pydantic import Field, PositiveFloat, model_validator

from propspan.training.settings import SystemSettings


class Settings(SystemSettings):
    """The settings of a logistic regression."""

    features: list[str]
    frozen_encoder: str | None = None
    """If set, the features' logit joins this encoder's [CLS] vector in a second regression."""
    inverse_penalties: list[PositiveFloat] = Field([1e-4, 3e-4, 1e-3, 1e-2, 0.1, 1], min_length=1)
    """Values of scikit-learn's C. The validation loss chooses among them."""
    folds: int = Field(5, ge=2)
    threshold: float = Field(0.5, gt=0, lt=1)

    @model_validator(mode="after")
    def _has_inputs(self) -> Self:
        if not (self.features or self.frozen_encoder):
            raise ValueError("it needs `features`, a `frozen_encoder` or both")
        return self
