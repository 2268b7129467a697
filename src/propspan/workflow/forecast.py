"""What is left of a study, and what it will cost on this machine."""

import shutil
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import torch

from propspan.core.errors import UserError
from propspan.nn.device import Device
from propspan.training.needs import EncoderShape
from propspan.workflow.encoders import look_up_encoder_shape
from propspan.workflow.estimates import BASIS, Workload, disk_needed, workload_of
from propspan.workflow.guards import describe_code_changes
from propspan.workflow.plan import Plan

SHARE_OF_PEAK = {"float32": 0.6, "bfloat16": 0.35, "gpu": 0.1}
"""How much of a large matrix product's speed a training on short sentences reaches."""


def forecast(plan: Plan) -> Iterator[str]:
    """Give the lines that `propspan plan` prints."""
    pending = [job for job in plan.jobs if not job.is_finished]
    yield f"{len(pending):,} of the {len(plan.jobs):,} jobs of {plan.config.study} are left to run."
    for step, count in Counter(job.step for job in pending).items():
        yield f"  {step:24}{count:6,}"
    if changes := describe_code_changes(plan):
        yield f"\n{changes}"

    workloads = [workload_of(job, plan.config) for job in pending if job.load]
    encoders = dict.fromkeys(workload.encoder for workload in workloads)
    shapes = {}
    for encoder in encoders:
        with suppress(UserError):
            shapes[encoder] = look_up_encoder_shape(encoder)
    if known := [workload for workload in workloads if workload.encoder in shapes]:
        yield from _costs(known, shapes)
    if unknown := [encoder for encoder in encoders if encoder not in shapes]:
        yield f"\nNot estimated, since their configuration cannot be read: {', '.join(unknown)}"


def _costs(workloads: list[Workload], shapes: dict[str, EncoderShape]) -> Iterator[str]:
    device = Device.best()
    peak = _operations_per_second(device)
    kind = str(device.dtype).removeprefix("torch.") if device.type == "cpu" else "gpu"
    share = SHARE_OF_PEAK[kind]

    def row(label: str, group: list[Workload]) -> str:
        hours = sum(w.operations(shapes[w.encoder]) for w in group) / (peak * share) / 3600
        disk = sum(w.stored_bytes(shapes[w.encoder]) for w in group) / 1e9
        memory = max(w.gpu_bytes(shapes[w.encoder]) for w in group) / 1e9
        return f"{label:{width}}{len(group):6,}{hours:10,.1f}{disk:10,.1f}{memory:16,.1f}"

    groups: dict[str, list[Workload]] = {}
    for workload in workloads:
        groups.setdefault(workload.experiment or workload.step, []).append(workload)
    width = max(len("With an encoder"), *map(len, groups))
    yield f"\n{'With an encoder':{width}}{'Jobs':>6}{'Hours':>10}{'Disk, GB':>10}  GPU memory, GB"
    yield from (row(label, group) for label, group in groups.items())
    yield row("In all", workloads)

    fetched = sum(4 * shape.parameters for shape in shapes.values()) / 1e9
    yield (
        f"\nWith checkpoints, the disk needs {disk_needed(workloads, shapes) / 1e9:,.1f} GB, and "
        f"has {shutil.disk_usage(Path()).free / 1e9:,.0f} GB free. The encoders take another "
        f"{fetched:,.1f} GB in Hugging Face's cache.\n\nThese are estimates."
    )
    yield (
        f"  Speed: this machine ({device}) just multiplied matrices at {peak / 1e9:,.0f} GFLOP/s, "
        f"and a job is taken to reach {share:.0%} of that."
        + (" That share is a guess, not measured on any GPU." if kind == "gpu" else "")
    )
    yield from (f"  {quantity}: {basis}" for quantity, basis in BASIS.items())


def _operations_per_second(device: Device) -> float:
    size = 1024 if device.type == "cpu" else 8192
    matrix = torch.randn(size, size, device=device.type, dtype=device.dtype)

    def seconds() -> float:
        started = time.perf_counter()
        (matrix @ matrix)[0, 0].item()  # Reading a result waits for the device.
        return time.perf_counter() - started

    return 2 * size**3 / min(seconds() for _ in range(10))
