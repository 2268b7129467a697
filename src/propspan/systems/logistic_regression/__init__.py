"""Logistic regression on the cached features, alone or stacked with an encoder's [CLS] vector."""

from pydantic import Field, PositiveFloat

from propspan.settings import Section


class Settings(Section):
    features: list[str] = Field(min_length=1)
    frozen_encoder: str | None = None
    """If set, the features' logit joins this encoder's [CLS] vector in a second regression."""
    inverse_penalties: list[PositiveFloat] = Field([1e-4, 3e-4, 1e-3, 1e-2, 0.1, 1], min_length=1)
    """Values of scikit-learn's C. The validation loss chooses among them."""
    folds: int = Field(5, ge=2)
    threshold: float = Field(0.5, gt=0, lt=1)
