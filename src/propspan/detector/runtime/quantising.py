"""Replace an encoder's frozen linear layers by ones in 8-bit integers.

Each layer's inputs are centred, and their wide features are narrowed at the cost of the weights
(Xiao et al., 2023). The encoder's own activity on one short text tells by how much.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from propspan.detector.runtime.bert import Bert, Joined
from propspan.detector.runtime.int8 import Int8Matrix, round_weights

SAMPLE = (
    " The council voted 7 to 2 on Tuesday to close the old bridge, which engineers say needs $4.5"
    ' million in repairs. "This is a shameful betrayal of working families," Mayor Ana Okafor told'
    " reporters. Her opponents, whom she called cowards and liars, didn't reply. Why should anyone"
    " trust them? Traffic has doubled since 2015, according to a state report, and a new crossing"
    " would take three years to build. Save our town before it is too late!"
)


class Rounded(NamedTuple):
    """A linear layer in integers. It multiplies `offset + gain * inputs`."""

    integers: Tensor
    scales: Tensor
    bias: Tensor
    gain: Tensor
    offset: Tensor


class Int8Linear(nn.Module):
    """A linear layer that only runs forward."""

    def __init__(self, rounded: Rounded, dtype: torch.dtype) -> None:
        super().__init__()
        self.matrix = Int8Matrix(rounded.integers, rounded.scales, dtype)
        self.bias, self.gain, self.offset = (part.to(dtype) for part in rounded[2:])

    def forward(self, inputs: Tensor) -> Tensor:
        rows = torch.addcmul(self.offset, inputs.flatten(end_dim=-2), self.gain)
        return self.matrix.times(rows, self.bias).view(*inputs.shape[:-1], -1)


class TransmittingLinear(nn.Module):
    """A frozen linear layer that also hands gradients down, in integers (Wortsman et al., 2023)."""

    def __init__(self, rounded: Rounded, weights: Tensor) -> None:
        super().__init__()
        self.layer = Int8Linear(rounded, weights.dtype)
        self.transposed = Int8Matrix(*round_weights(weights.T.contiguous()), weights.dtype)
        self.no_bias = weights.new_zeros(weights.shape[1])

    def forward(self, rows: Tensor) -> Tensor:
        outputs: Tensor = _Transmit.apply(rows, self)
        return outputs


class _Transmit(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, linear: TransmittingLinear) -> Any:
        context.linear = linear
        return linear.layer(rows)

    @staticmethod
    def backward(context: Any, gradients: Tensor) -> tuple[Tensor, None]:
        return context.linear.transposed.times(gradients, context.linear.no_bias), None


@torch.no_grad()
def round_layers(encoder: Bert) -> dict[str, Rounded]:
    """Round each linear layer of an encoder in float32, under its name there."""
    rounded, hooks = {}, []
    for name, module, parts in _linear_layers(encoder):

        def measure(_: nn.Module, inputs: Any, name: str = name, parts: Any = parts) -> None:
            # The first and last token are special, and unlike any other.
            rounded[name] = _round(parts, inputs[0].flatten(end_dim=-2)[1:-1])

        hooks.append(module.register_forward_pre_hook(measure))
    ids = encoder.tokenizer.encode(SAMPLE, add_special_tokens=False).ids
    vectors = encoder.embed([ids[: len(encoder.positions) - 2]])
    for layer in encoder.layers:
        vectors = layer(vectors)
    for hook in hooks:
        hook.remove()
    return rounded


def use_rounded(encoder: Bert, rounded: Mapping[str, Rounded], dtype: torch.dtype) -> None:
    """Put the rounded layers in their places, for inputs of this type."""
    for name, layer in rounded.items():
        encoder.set_submodule(name, Int8Linear(layer, dtype))


def quantise_for_training(encoder: Bert) -> None:
    """Round an encoder in float32. Its adapters stay as they are, and still get gradients."""
    for name, rounded in round_layers(encoder).items():
        if name.endswith(".frozen"):
            weights = encoder.get_parameter(f"{name}.weight")
            encoder.set_submodule(name, TransmittingLinear(rounded, weights))
        else:
            encoder.set_submodule(name, Int8Linear(rounded, torch.float32))


def _linear_layers(
    module: nn.Module, prefix: str = ""
) -> Iterator[tuple[str, nn.Module, list[nn.Module]]]:
    """Layers that share an input count as one, so that it is rounded once."""
    for name, child in module.named_children():
        parts = list(child) if isinstance(child, Joined) else [child]
        if all(isinstance(part, nn.Linear) for part in parts):
            yield prefix + name, child, parts
        else:
            yield from _linear_layers(child, f"{prefix}{name}.")


def _round(layers: list[nn.Linear], inputs: Tensor) -> Rounded:
    weights = torch.cat([layer.weight for layer in layers])
    spread, mean = torch.std_mean(inputs, dim=0)
    # A feature that the sample leaves quiet may be loud in another text.
    spread += spread.mean() / 2 + 1e-6
    gain = ((weights.square().sum(dim=0).sqrt() + 1e-6) / spread).sqrt()
    bias = torch.cat([layer.bias for layer in layers]) + weights @ mean
    return Rounded(*round_weights(weights.div_(gain)), bias, gain, -mean * gain)
