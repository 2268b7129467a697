"""A GPU of its own for each job. Snakemake only counts them, and assigns none."""

import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def own_gpu(locks: Path) -> Iterator[None]:
    """Hide all GPUs but a free one. Call this before CUDA starts, which reads the variable once."""
    devices = _visible_devices()
    with ExitStack() as stack:
        # A lone device may be SLURM's gift to this job, under a number that every job sees.
        if len(devices) > 1:
            os.environ["CUDA_VISIBLE_DEVICES"] = _claim(devices, locks, stack)
        yield


def _visible_devices() -> list[str]:
    if (listed := os.environ.get("CUDA_VISIBLE_DEVICES")) is not None:
        return [name.strip() for name in listed.split(",")]
    import torch  # slow, and only jobs that use it get here

    return [str(number) for number in range(torch.cuda.device_count())]


def _claim(devices: list[str], locks: Path, stack: ExitStack) -> str:
    """With more jobs than devices, each device gets a second job before any gets a third."""
    for sharers in count():
        for device in devices:
            name = f"{socket.gethostname()}-{device.replace('/', '-')}-{sharers}.lock"
            with suppress(Timeout):
                stack.enter_context(FileLock(locks / name, timeout=0))
                return device
    raise AssertionError("unreachable")
