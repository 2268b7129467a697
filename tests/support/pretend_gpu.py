"""A pretend GPU, on which device mistakes show without one.

A tensor on it reports the device `pretend:0` and keeps its numbers in a CPU tensor. As on CUDA,
mixing devices and `.numpy()` fail, autocast follows CUDA's lists, and deterministic mode refuses
the operations that torch documents as having no deterministic kernel. It says nothing about real
kernels, cuDNN or speed.

Installing it changes torch for the rest of the process, so it needs a process of its own.
"""

import re
from collections import Counter
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import torch
from torch.utils._python_dispatch import return_and_correct_aliasing
from torch.utils._pytree import tree_leaves, tree_map
from torch.utils.backend_registration import (
    _DummyBackendModule,
    _setup_privateuseone_for_python_backend,
)

aten = torch.ops.aten
NAME = "pretend"
MEMORY = 16 * 2**30
COPYING = {aten.copy_, aten._to_copy}
INDEXING = {aten.index, aten.index_put, aten.index_put_, aten._index_put_impl_}
READING_BACK = {
    aten._local_scalar_dense,
    aten.nonzero,
    aten.bincount,
    aten.masked_select,
    aten.equal,
}
NEVER_DETERMINISTIC = {aten.nll_loss2d_forward, aten.histc, aten.median, aten.put_}

counts = Counter()
"""How many "operations" ran on the device, and how many "waits" for it the host would have had."""
_libraries = []  # A library's kernels last only as long as it does.


class OnGpu(torch.Tensor):
    """A tensor on the pretend GPU."""

    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, inner):
        layout = inner.shape, inner.stride(), inner.storage_offset()
        self = cls._make_wrapper_subclass(cls, *layout, dtype=inner.dtype, device=f"{NAME}:0")
        self.inner = inner
        return self

    @classmethod
    def __torch_dispatch__(cls, func, types, args=(), kwargs=None):
        return run(func, *args, **(kwargs or {}))

    def __tensor_flatten__(self):  # This makes Module.to swap parameters, and not set `.data`.
        return ["inner"], None

    @staticmethod
    def __tensor_unflatten__(inner, *_):
        return OnGpu(inner["inner"])

    def tolist(self):
        return self.detach().cpu().tolist()

    def __reduce_ex__(self, protocol):
        return self.detach().cpu().__reduce_ex__(protocol)

    def __repr__(self):
        return f"OnGpu({self.inner!r})"


def run(func, *args, **kwargs):
    """Check an operation as CUDA would, count it, and carry it out on the CPU."""
    tensors = [leaf for leaf in tree_leaves((args, kwargs)) if isinstance(leaf, torch.Tensor)]
    on_cpu = [tensor for tensor in tensors if not isinstance(tensor, OnGpu)]
    operation, target = func.overloadpacket, kwargs.get("device")
    stays_on_gpu = target is None or target.type == NAME
    if len(on_cpu) < len(tensors) and mixes_devices(operation, args, on_cpu):
        raise RuntimeError(f"Expected all tensors to be on the same device, in {func}")
    if torch.are_deterministic_algorithms_enabled() and is_nondeterministic(operation, args):
        raise RuntimeError(f"{func} does not have a deterministic implementation")
    counts["operations"] += not func.is_view
    counts["waits"] += not stays_on_gpu or makes_host_wait(operation, args, on_cpu)

    owners = {id(bare(tensor)): tensor for tensor in tensors}
    bare_args, bare_kwargs = tree_map(bare, (args, kwargs))
    if target is not None:
        bare_kwargs["device"] = torch.device("cpu")

    def wrap(value):
        if not isinstance(value, torch.Tensor) or not stays_on_gpu:
            return value
        return owners[id(value)] if id(value) in owners and not func.is_view else OnGpu(value)

    result = tree_map(wrap, func(*bare_args, **bare_kwargs))
    if func.is_view or torch.Tag.inplace_view in func.tags:
        return return_and_correct_aliasing(func, args, kwargs, result)
    return result


def bare(value):
    return value.inner if isinstance(value, OnGpu) else value


def mixes_devices(operation, args, on_cpu):
    if operation in COPYING:
        return False
    if operation in INDEXING:  # CPU indices may address a GPU tensor, but not the other way round.
        on_cpu = [tensor for tensor in on_cpu if any(tensor is t for t in (args[0], *args[2:3]))]
    return any(tensor.dim() for tensor in on_cpu)  # One without dimensions passes for a number.


def is_nondeterministic(operation, args):
    if operation is aten.cumsum:
        return args[0].is_floating_point()
    if operation is aten.bincount:
        return len(args) > 1 and args[1] is not None
    return operation in NEVER_DETERMINISTIC


def makes_host_wait(operation, args, on_cpu):
    if operation in INDEXING:
        by_mask = any(index is not None and index.dtype == torch.bool for index in args[1])
        return by_mask or bool(on_cpu)
    return operation in READING_BACK or (operation in COPYING and bool(on_cpu))


def lstm_cell(from_input, from_state, cell, input_bias, state_bias):
    """The fused cell that torch uses off the CPU, in plain operations."""
    gates = from_input + from_state + input_bias + state_bias
    admit, keep, candidate, emit = gates.chunk(4, dim=1)
    cell = keep.sigmoid() * cell + admit.sigmoid() * candidate.tanh()
    return emit.sigmoid() * cell.tanh(), cell, cell


def autocast(func, policy, *args, **kwargs):
    """Cast an operation's inputs as CUDA's autocast does for the operations of that policy."""

    def is_cast(value):
        return isinstance(value, OnGpu) and value.is_floating_point() and value.itemsize < 8

    if policy == "BANNED":
        raise RuntimeError(f"{func} is unsafe to autocast")
    dtype = torch.get_autocast_dtype(NAME)
    has_wider = any(is_cast(leaf) and leaf.dtype != dtype for leaf in tree_leaves(args))
    if "FP32" in policy or (policy == "PROMOTE" and has_wider):
        dtype = torch.float32
    with torch.autocast(NAME, enabled=False):
        args, kwargs = tree_map(lambda v: v.to(dtype) if is_cast(v) else v, (args, kwargs))
        return func(*args, **kwargs)


def autocast_policies():
    """Each operation that CUDA's autocast acts on, with its policy, from torch's own header."""
    header = (Path(torch.__file__).parent / "include/ATen/autocast_mode.h").read_text()
    for policy in ("LOWER_PRECISION_FP", "FP32", "FP32_SET_OPT_DTYPE", "PROMOTE"):
        listed = header.split(f"#define AT_FORALL_{policy}(_)")[1].split("\n\n")[0]
        for name, overload in re.findall(r" _\((\w+)(?:, (\w+))?\)", listed):
            yield getattr(getattr(aten, name), overload or "default"), policy
    yield aten.binary_cross_entropy.default, "BANNED"


class Backend(_DummyBackendModule):
    """What `torch.cuda` is for a real GPU."""

    def get_amp_supported_dtype(self):
        return [torch.float16, torch.bfloat16]

    def get_device_properties(self, _):
        return SimpleNamespace(total_memory=MEMORY)

    def get_rng_state(self, *_):
        return torch.get_rng_state()

    def set_rng_state(self, state, *_):
        torch.set_rng_state(state)

    def device(self, _):
        return nullcontext()


def install():
    """Make `pretend` a device of torch."""
    _setup_privateuseone_for_python_backend(NAME, Backend())
    torch._C._set_only_lift_cpu_tensors(True)  # torch.tensor(device=...) is then an ordinary .to()
    torch.autograd.set_multithreading_enabled(False)
    kernels, fallbacks = torch.library.Library("aten", "IMPL"), torch.library.Library("_", "IMPL")
    _libraries.extend([kernels, fallbacks])

    empties = aten.empty.memory_format, aten.empty_strided.default
    for func in (*empties, aten.arange.default, aten.arange.start, aten.arange.start_step):
        kernels.impl(func, partial(run, func), "PrivateUse1")
    kernels.impl("_thnn_fused_lstm_cell", lstm_cell, "AutogradPrivateUse1")
    fallbacks.fallback(torch.library.fallthrough_kernel, "AutocastPrivateUse1")
    for func, policy in autocast_policies():
        kernels.impl(func, partial(autocast, func, policy), "AutocastPrivateUse1")
