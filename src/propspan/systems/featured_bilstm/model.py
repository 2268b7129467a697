"""Classify sentences with Vorakitphan et al.'s "BERT + featured BiLSTM".

A sentence is its cached [CLS] vector joined with its features, so no encoder runs in training. This
is the frozen linear system with a deeper head: a BiLSTM, and two dense layers with dropout between
them.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from torch import nn

from propspan.core.document import Document
from propspan.data.features.store import Matrix
from propspan.nn.feature_layers import FeatureBiLSTM
from propspan.systems.featured_bilstm import Settings
from propspan.systems.frozen_linear.model import FrozenLinear
from propspan.training.loop import fit
from propspan.training.run import Run


class FeaturedBiLSTM(FrozenLinear):
    """A BiLSTM and two dense layers on a sentence's [CLS] vector and features."""

    def __init__(self, settings: Settings, run: Run) -> None:
        super().__init__(settings, run)
        bilstm = FeatureBiLSTM(self.inputs(run.corpus.train), settings.hidden)
        self.head = nn.Sequential(
            bilstm,
            nn.Linear(bilstm.width, settings.hidden),
            nn.Dropout(settings.dropout),
            nn.Linear(settings.hidden, 1),
        )

    def inputs(self, documents: Sequence[Document]) -> Matrix:
        return np.hstack([self.run.vectors(documents), self.run.features(documents)])


def train(output: Path, settings: Settings, run: Run) -> None:
    """Train one run of this system, and write it to `output`."""
    fit(lambda: FeaturedBiLSTM(settings, run), settings, run, output)
