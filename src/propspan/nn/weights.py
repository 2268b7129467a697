"""Save and load a model's weights. Frozen ones are left out, because its encoder has them."""

from collections.abc import Mapping
from pathlib import Path

from safetensors.torch import load_file, save
from torch import Tensor, nn

WEIGHTS = "model.safetensors"


def learned_weights(model: nn.Module) -> dict[str, Tensor]:
    """Give the parameters that training changes, and the buffers."""
    parameters = dict(model.named_parameters(remove_duplicate=False))
    # Of tied parameters, only the first name is listed here.
    trained = {name for name, parameter in model.named_parameters() if parameter.requires_grad}
    return {
        name: tensor
        for name, tensor in model.state_dict().items()
        if name in trained or name not in parameters
    }


def restore_weights(model: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Put learned weights back, and refuse them unless they are exactly the model's."""
    if mismatched := learned_weights(model).keys() ^ weights.keys():
        raise ValueError(f"The weights do not fit the model: {', '.join(sorted(mismatched)[:5])}")
    model.load_state_dict(weights, strict=False)


def save_weights(model: nn.Module, folder: Path) -> None:
    """Write a model's learned weights into a folder."""
    save_tensors(learned_weights(model), folder / WEIGHTS)


def save_tensors(
    tensors: Mapping[str, Tensor], path: Path, metadata: dict[str, str] | None = None
) -> None:
    """Write a safetensors file, from any device, with the mode of any other new file.

    The library's `save_file` makes files that only their owner can read, whatever the umask.
    """
    on_cpu = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    path.write_bytes(save(on_cpu, metadata))


def load_weights(model: nn.Module, folder: Path, prefix: str = "") -> None:
    """Load a saved model or, given the prefix of its names, one part of it."""
    saved = load_file(folder / WEIGHTS)
    part = {name.removeprefix(prefix): saved[name] for name in saved if name.startswith(prefix)}
    restore_weights(model, part)
