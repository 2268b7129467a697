"""Layers that take the cached sentence features.

Thousands of z-scores swamp a head that they are simply joined to. A rare word's count lies dozens
of deviations out, random weights turn them all into noise, and Adam moves each weight about as
far as any other, so that a step on so many columns jolts the logits.
"""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Matrix = NDArray[np.float32]

LARGEST_Z_SCORE = 3.0


class Standardise(nn.Module):
    """Gives clipped z-scores, by the training sentences' statistics, which it saves as weights."""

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
        z_scores = (features.to(self.mean.device) - self.mean) / self.deviation
        return z_scores.clamp(-LARGEST_Z_SCORE, LARGEST_Z_SCORE)


class FeatureLogits(nn.Module):
    """A linear layer on z-scores, whose output is added to another head's logits.

    It starts at zero, so a model with features starts as the same model without them. Its input is
    scaled to a length of about 1, so that more columns do not mean more noise.
    """

    def __init__(self, features: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(outputs, features))

    def forward(self, z_scores: Tensor) -> Tensor:
        return nn.functional.linear(z_scores * z_scores.shape[1] ** -0.5, self.weight).float()


class FeatureBiLSTM(nn.Module):
    """A BiLSTM over a sentence's features. They are one vector, so its sequence has one step."""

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
