"""Start a training from a finished detector's weights, which may name other techniques."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file

from propspan.core.errors import UserError
from propspan.core.hub import with_revision
from propspan.detector.manifest import WEIGHTS, Manifest
from propspan.detector.network import TECHNIQUES, Network
from propspan.nn.weights import learned_weights

FIRST_TECHNIQUE_ROW = {
    "token_head": TECHNIQUES.start,
    "repeat_head": TECHNIQUES.start,
    "span_head.2": 0,
}
"""The layers that end in a row for each technique."""


@torch.no_grad()
def inherit(network: Network, techniques: Sequence[str], folder: Path) -> None:
    """Copy the adapters and the heads. A technique that is new keeps its fresh rows."""
    manifest = Manifest.load(folder)
    theirs, ours = manifest.architecture, network.architecture
    differences = ours.lacking_for(theirs)
    same_encoder = (
        manifest.digests.encoder == network.encoder_digest
        if manifest.digests
        else theirs.encoder == ours.encoder
    )
    if differences or not same_encoder:
        encoder = with_revision(theirs.encoder, theirs.revision)
        needed = ", ".join([f"`encoder: {encoder}`", *differences])
        raise UserError(f"To start from {folder}, an experiment needs {needed}.")

    weights = load_file(folder / WEIGHTS)
    for name, tensor in learned_weights(network).items():
        first = FIRST_TECHNIQUE_ROW.get(name.rpartition(".")[0], len(tensor))
        tensor[:first] = weights[name][:first]
        for row, technique in zip(range(first, len(tensor)), techniques, strict=False):
            if technique in manifest.techniques:
                tensor[row] = weights[name][first + manifest.techniques.index(technique)]
