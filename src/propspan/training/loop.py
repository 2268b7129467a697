"""The training loop of every neural system.

A system says what its examples and its loss are (see `system.py`). The loop does the rest: batches,
mixed precision, the learning rate's schedule, checkpoints, and predictions after the listed epochs.
All that is random follows from the seed and the step, so a resumed run ends as an unbroken one.
"""

import math
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

import torch
from torch.amp.grad_scaler import GradScaler
from tqdm import tqdm

from propspan.core.errors import UserError
from propspan.nn.batching import training_batches
from propspan.nn.device import device_for_job
from propspan.nn.weights import save_weights
from propspan.training.checkpoint import Checkpoint
from propspan.training.collapse import STEPS_TO_BE_SURE, CollapseWatch
from propspan.training.record import Record
from propspan.training.run import Run
from propspan.training.settings import LoopSettings
from propspan.training.system import Learner

POINTS_IN_CURVE = 50
CURES = "Lower `learning_rate`, raise `warmup_share`, or use another seed."


def fit(build: Callable[[], Learner[Any]], settings: LoopSettings, run: Run, output: Path) -> None:
    """Train a system, from the checkpoint in `output` if there is one, and write the run there."""
    torch.manual_seed(run.seed)
    device = device_for_job()
    system = build().to(device.type)
    validation = system.examples(run.corpus.validation) if settings.patience else []
    examples = system.examples(run.corpus.train)  # Last, so that the notes describe these.
    if not examples:
        raise UserError(f"{run.name}: the training articles give this system nothing to learn from")
    steps_in_epoch = math.ceil(len(examples) / settings.batch_size)
    steps = steps_in_epoch * max(settings.epochs)

    optimizer = torch.optim.AdamW(
        _parameter_groups(system, settings),
        lr=settings.learning_rate,
        weight_decay=settings.weight_decay,
        fused=True,
    )
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    scaler = GradScaler(device.type, enabled=device.dtype == torch.float16)
    state = Checkpoint(output, system, optimizer, scaler)
    state.resume()
    watch = CollapseWatch(system)

    def learn(batch: list[Any], step: int) -> float:
        """Take one step of the optimizer, and give the batch's loss."""
        torch.manual_seed(Random(f"{run.seed} step {step}").getrandbits(63))
        for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak * share_of_peak_rate(step, steps, settings)
        with device.autocast():
            loss = system.loss(batch)
        if not math.isfinite(value := loss.item()):
            raise UserError(
                f"{run.name}: the loss is {value} at step {step + 1} of {steps}. {CURES}"
            )
        scaler.scale(loss).backward()
        scaler.unscale_(optimizer)
        torch.nn.utils.clip_grad_norm_(system.parameters(), settings.max_gradient_norm)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()
        with device.autocast():
            if watch.sees_collapse(batch, step):
                raise UserError(
                    f"{run.name}: training has collapsed at step {step + 1} of {steps}. For "
                    f"{STEPS_TO_BE_SURE} steps the encoder has given every token the same vector. "
                    f"{CURES}"
                )
        return value

    def report(epoch: int) -> None:
        """Let the system write its results, and measure the validation loss for `patience`."""
        system.eval()
        with torch.no_grad(), device.autocast():
            system.report(run, output, epoch)
            if settings.patience:
                batches = training_batches(validation, settings.batch_size, Random(0))
                state.validation_losses.append(fmean(map(float, map(system.loss, batches))))

    with tqdm(desc=run.name, total=steps, initial=len(state.losses), mininterval=2) as bar:
        while len(state.losses) < steps and not _out_of_patience(state.validation_losses, settings):
            epochs_done, steps_done = divmod(len(state.losses), steps_in_epoch)
            random = Random(f"{run.seed} epoch {epochs_done}")
            system.train()
            batches = training_batches(system.draw(examples, random), settings.batch_size, random)
            for batch in batches[steps_done:]:
                # Saving before a step, not after, never marks an epoch done before it predicted.
                state.save_when_due()
                state.losses.append(learn(batch, step=len(state.losses)))
                bar.set_postfix(
                    epoch=epochs_done + 1, loss=fmean(state.losses[-50:]), refresh=False
                )
                bar.update()
            if epochs_done + 1 in settings.epochs:
                report(epochs_done + 1)

    save_weights(system, output)
    run.finish(output, Record(device=str(device), losses=_curve(state.losses), notes=system.notes))
    state.discard()


def share_of_peak_rate(step: int, steps: int, settings: LoopSettings) -> float:
    """Give a step's learning rate as a share of the peak: a warm-up, then the schedule."""
    warmup = int(settings.warmup_share * steps)
    if step < warmup:
        return (step + 1) / warmup
    return (steps - step) / (steps - warmup) if settings.schedule == "linear" else 1.0


def _parameter_groups(system: Learner[Any], settings: LoopSettings) -> list[dict[str, Any]]:
    """Give the system's groups, with the new layers at `head_learning_rate` if that is set."""
    groups = system.parameter_groups()
    for group in groups:
        if group.get("is_new") and settings.head_learning_rate:
            group["lr"] = settings.head_learning_rate
    return groups


def _out_of_patience(losses: list[float], settings: LoopSettings) -> bool:
    """Say whether the last `patience` validation losses have all missed the lowest before them."""
    since_best = len(losses) - 1 - losses.index(min(losses)) if losses else 0
    return settings.patience is not None and since_best >= settings.patience


def _curve(losses: list[float]) -> list[tuple[int, float]]:
    """Average the steps' losses into a few points, each with the last step that it covers."""
    stride = math.ceil(len(losses) / POINTS_IN_CURVE)
    return [
        (min(start + stride, len(losses)), round(fmean(losses[start : start + stride]), 5))
        for start in range(0, len(losses), stride)
    ]
