"""Predicting with a system after its training job has ended."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from propspan.core.document import Document, Prediction
from propspan.nn.device import device_for_job
from propspan.nn.weights import load_weights
from propspan.training.system import System


def predict_with_saved(
    system: System[Any], run: Path, documents: Sequence[Document]
) -> list[Prediction]:
    """Load a run's weights into a newly built system, and predict on the best device."""
    load_weights(system, run)
    device = device_for_job()
    with torch.no_grad(), device.autocast():
        return system.to(device.type).eval().predict(documents)
