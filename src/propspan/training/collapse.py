"""Notice a run whose encoder has collapsed, so that it does not train on for hours in vain.

Fine-tuning can fall into a state in which the encoder gives every token the same vector, and the
model can predict nothing but the classes' frequencies. The loss does not show this: it settles
where the loss of a healthy but slow run also lingers. So the vectors themselves are watched.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from propspan.training.system import Learner

LEAST_SPREAD = 0.02
"""Far under the spread of any healthy encoder that we measured: see docs/hardware.md."""
STEPS_BETWEEN_LOOKS = 50
STEPS_TO_BE_SURE = 200


@dataclass
class CollapseWatch:
    """Looks at a batch now and then, and at every batch for as long as the vectors are alike."""

    system: Learner[Any]
    steps_alike: int = 0

    def sees_collapse(self, batch: list[Any], step: int) -> bool:
        """Say whether the vectors have been alike for too many steps in a row to be chance."""
        if self.steps_alike or (step + 1) % STEPS_BETWEEN_LOOKS == 0:
            spread = spread_of_vectors(self.system, batch)
            is_alike = spread is not None and spread < LEAST_SPREAD
            self.steps_alike = self.steps_alike + 1 if is_alike else 0
        return self.steps_alike >= STEPS_TO_BE_SURE


def spread_of_vectors(system: Learner[Any], batch: list[Any]) -> float | None:
    """Measure how much a batch's token vectors differ, from 0 if they are all equal up to 1.

    The vectors are the output of the last normalisation layer to run, which ends any transformer.
    The spread is a dimension's standard deviation over its root mean square. The median over
    dimensions is taken, because encoders have a few huge ones that hardly vary. A system without
    such a layer has no encoder that could collapse, and gives None.
    """
    outputs: list[Tensor] = []

    def keep(_layer: object, _inputs: object, output: Tensor) -> None:
        outputs[:] = [output]

    # T5 and others have their own classes for normalisation.
    layers = [layer for layer in system.modules() if type(layer).__name__.endswith("Norm")]
    hooks = [layer.register_forward_hook(keep) for layer in layers]
    system.eval()  # Dropout would make even equal vectors differ.
    with torch.no_grad():
        system.loss(batch)
    system.train()
    for hook in hooks:
        hook.remove()

    if not outputs:
        return None
    vectors = outputs[0].flatten(end_dim=-2).float().cpu()
    return float((vectors.std(dim=0, correction=0) / vectors.square().mean(dim=0).sqrt()).median())
