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
"""A trusted column is scaled up by this, so it needs only a small weight, which costs little."""


@dataclass(frozen=True)
class Regression:
    """A fitted regression. The scaling is folded into its weights, which take raw features."""

    weights: Matrix
    bias: Matrix
    inverse_penalty: float

    @classmethod
    def fit(cls, features: Matrix, flags: Flags, inverse_penalty: float, trusted: int = 0) -> Self:
        """Fit on standardised features. The first `trusted` columns are hardly penalised."""
        scaler = StandardScaler().fit(features)
        scaler.scale_[:trusted] /= TRUST
        model = LogisticRegression(alpha=1 / inverse_penalty, max_iter=1000, tol=1e-3)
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
        """Fit with ever weaker penalties for as long as the validation loss falls."""
        candidates = (cls.fit(*train, value, trusted) for value in sorted(inverse_penalties))
        best = next(candidates)
        for candidate in candidates:
            if candidate.loss(*validation) >= best.loss(*validation):
                break
            best = candidate
        return best

    def logits(self, features: Matrix) -> Matrix:
        """Give each row's log-odds of the positive class."""
        logits: Matrix = features @ self.weights + self.bias
        return logits

    def probabilities(self, features: Matrix) -> list[float]:
        """Give each row's probability of the positive class."""
        return list(np.exp(-np.logaddexp(0, -self.logits(features))).tolist())

    def loss(self, features: Matrix, flags: Flags) -> float:
        """Give the mean cross-entropy."""
        logits = self.logits(features)
        return float(np.logaddexp(0, np.where(flags, -logits, logits)).mean())
