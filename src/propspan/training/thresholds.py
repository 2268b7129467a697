"""Choosing a threshold from its scores on validation data."""

from collections.abc import Mapping

import numpy as np


def best_threshold(scores: Mapping[float, float]) -> tuple[float, float]:
    """Give the best score and its threshold, from the score of each threshold in rising order.

    Each score is first averaged with its four neighbours, because a lone peak on a few dozen
    articles is luck.
    """
    padded = np.pad(list(scores.values()), 2, mode="edge")
    smoothed = np.convolve(padded, np.full(5, 0.2), mode="valid")
    return float(smoothed.max()), list(scores)[int(smoothed.argmax())]
