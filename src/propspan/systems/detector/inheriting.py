"""Start a training from a finished detector's weights, which may name other techniques."""

from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file

from propspan.core.errors import UserError
from propspan.core.hub import with_revision
from propspan.detector.architecture import Architecture
from propspan.detector.manifest import WEIGHTS, Manifest
from propspan.detector.network import TECHNIQUES, Network, load_encoder
from propspan.detector.released import find_detector
from propspan.nn.weights import learned_weights
from propspan.systems.detector import Settings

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
    _check_fit(str(folder), manifest, network.architecture, network.encoder_digest)
    weights = load_file(folder / WEIGHTS)
    for name, tensor in learned_weights(network).items():
        first = FIRST_TECHNIQUE_ROW.get(name.rpartition(".")[0], len(tensor))
        tensor[:first] = weights[name][:first]
        for row, technique in zip(range(first, len(tensor)), techniques, strict=False):
            if technique in manifest.techniques:
                tensor[row] = weights[name][first + manifest.techniques.index(technique)]


def check_stored_parent(name: str, child: Settings) -> None:
    """Refuse a released model or a folder whose adapters would not fit."""
    ours = child.architecture
    _check_fit(name, Manifest.load(find_detector(name)), ours, load_encoder(ours).digest())


def check_planned_parent(name: str, parent: Settings, child: Settings) -> None:
    """Refuse an experiment on another encoder, without waiting for its training."""
    theirs, ours = parent.architecture, child.architecture
    if load_encoder(theirs).digest() != load_encoder(ours).digest():
        raise _unfit(name, theirs, ours)


def _check_fit(name: str, manifest: Manifest, ours: Architecture, encoder_digest: str) -> None:
    theirs = manifest.architecture
    same_encoder = (
        manifest.digests.encoder == encoder_digest
        if manifest.digests
        else theirs.encoder == ours.encoder
    )
    if ours.lacking_for(theirs) or not same_encoder:
        raise _unfit(name, theirs, ours)


def _unfit(name: str, theirs: Architecture, ours: Architecture) -> UserError:
    encoder = with_revision(theirs.encoder, theirs.revision)
    needed = ", ".join([f"`encoder: {encoder}`", *ours.lacking_for(theirs)])
    return UserError(f"To start from {name}, an experiment needs {needed}.")
