"""A standardised, L2-penalised logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from propspan.data.features.store import Matrix

Flags = NDArray[np.bool_]
TRUST = 30
"""A column that is this many times larger needs a weight that is as much smaller."""


@dataclass(frozen=True)
class Regression:
    """The weights apply to raw features: the scaling is folded into them."""

    weights: Matrix
    bias: Matrix
    inverse_penalty: float

    @classmethod
    def fit(cls, features: Matrix, flags: Flags, inverse_penalty: float, trusted: int = 0) -> Self:
        """The first `trusted` columns all but escape the penalty."""
        scaler = StandardScaler().fit(features)
        scaler.scale_[:trusted] /= TRUST
        model = LogisticRegression(C=inverse_penalty, max_iter=1000, tol=1e-3)
        model.fit(scaler.transform(features), flags)
        weights = model.coef_[0] / scaler.scale_
        bias = model.intercept_ - weights @ scaler.mean_
        return cls(weights.astype(np.float32), bias.astype(np.float32), inverse_penalty)

    @classmethod
    def tune(
        cls,
        train: tuple[Matrix, Flags],
        validation: tuple[Matrix, Flags],
        inverse_penalties: Sequence[float],
        trusted: int = 0,
    ) -> Self:
        """Weaken the penalty for as long as the validation loss falls."""
        candidates = (cls.fit(*train, value, trusted) for value in sorted(inverse_penalties))
        best = next(candidates)
        for candidate in candidates:
            if candidate.loss(*validation) >= best.loss(*validation):
                break
            best = candidate
        return best

    def logits(self, features: Matrix) -> Matrix:
        return features @ self.weights + self.bias

    def probabilities(self, features: Matrix) -> list[float]:
        return list(np.exp(-np.logaddexp(0, -self.logits(features))).tolist())

    def loss(self, features: Matrix, flags: Flags) -> float:
        logits = self.logits(features)
        return float(np.logaddexp(0, np.where(flags, -logits, logits)).mean())
