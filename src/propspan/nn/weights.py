"""A model's weights in safetensors. Frozen ones are left out: their encoder has them."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor, nn

WEIGHTS = "model.safetensors"


def learned_weights(model: nn.Module) -> dict[str, Tensor]:
    parameters = dict(model.named_parameters(remove_duplicate=False))
    # Of tied parameters, only the first name is listed here.
    trained = {name for name, parameter in model.named_parameters() if parameter.requires_grad}
    return {
        name: tensor
        for name, tensor in model.state_dict().items()
        if name in trained or name not in parameters
    }


def restore_weights(model: nn.Module, weights: Mapping[str, Tensor]) -> None:
    if mismatched := learned_weights(model).keys() ^ weights.keys():
        raise ValueError(f"The weights do not fit the model: {', '.join(sorted(mismatched)[:5])}")
    model.load_state_dict(weights, strict=False)


def save_weights(model: nn.Module, folder: Path) -> None:
    weights = {name: tensor.contiguous() for name, tensor in learned_weights(model).items()}
    save_file(weights, folder / WEIGHTS)


def load_weights(model: nn.Module, folder: Path, prefix: str = "") -> None:
    """Load a saved model or, given the prefix of its names, one part of it."""
    saved = load_file(folder / WEIGHTS)
    part = {name.removeprefix(prefix): saved[name] for name in saved if name.startswith(prefix)}
    restore_weights(model, part)
