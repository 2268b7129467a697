"""Layers that take the cached sentence features."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Matrix = NDArray[np.float32]


class Standardise(nn.Module):
    """By the training sentences' means and deviations, which are saved with the weights."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, training_features: Matrix) -> None:
        super().__init__()
        self.width: int = training_features.shape[1]
        deviation = training_features.std(axis=0)
        self.register_buffer("mean", torch.from_numpy(training_features.mean(axis=0)))
        self.register_buffer(
            "deviation", torch.from_numpy(np.where(deviation < 1e-6, 1, deviation))
        )

    def forward(self, features: Tensor) -> Tensor:
        return (features.to(self.mean.device) - self.mean) / self.deviation


class FeatureBiLSTM(nn.Module):
    """A sentence has one feature vector, so the BiLSTM's sequence has one step."""

    def __init__(self, training_features: Matrix, hidden: int) -> None:
        super().__init__()
        self.standardise = Standardise(training_features)
        self.lstm = nn.LSTM(self.standardise.width, hidden, batch_first=True, bidirectional=True)
        self.width = 2 * hidden

    def forward(self, features: Tensor) -> Tensor:
        sequences = self.standardise(features).unsqueeze(1)  # (sentence, 1, width)
        # Under autocast, cuDNN's LSTM may pick float16 although no gradients are scaled for it.
        with torch.autocast(sequences.device.type, enabled=False):
            states, _ = self.lstm(sequences)
        return torch.relu(states[:, 0])
