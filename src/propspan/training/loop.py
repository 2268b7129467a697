"""The training loop of every neural system."""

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
from propspan.training.record import Record
from propspan.training.run import Run
from propspan.training.settings import LoopSettings
from propspan.training.system import Learner

POINTS_IN_CURVE = 50


def fit(build: Callable[[], Learner[Any]], settings: LoopSettings, run: Run, output: Path) -> None:
    """Train a system, from the checkpoint in `output` if there is one, and write the run there.

    All that is random follows from the seed and the step, so resuming changes nothing.
    """
    torch.manual_seed(run.seed)
    device = device_for_job()
    system = build().to(device.type)
    validation = system.examples(run.corpus.validation) if settings.patience else []
    examples = system.examples(run.corpus.train)  # last, because the system's notes are on these
    if not examples:
        raise UserError(f"{run.name}: the training articles give this system nothing to learn from")
    steps_in_epoch = math.ceil(len(examples) / settings.batch_size)
    steps = steps_in_epoch * max(settings.epochs)

    optimizer = torch.optim.AdamW(
        system.parameter_groups(),
        lr=settings.learning_rate,
        weight_decay=settings.weight_decay,
        fused=True,
    )
    peak_rates = [group["lr"] for group in optimizer.param_groups]
    scaler = GradScaler(device.type, enabled=device.dtype == torch.float16)
    state = Checkpoint(output, system, optimizer, scaler)
    state.resume()

    def learn(batch: list[Any], step: int) -> float:
        torch.manual_seed(Random(f"{run.seed} step {step}").getrandbits(63))
        for group, peak in zip(optimizer.param_groups, peak_rates, strict=True):
            group["lr"] = peak * share_of_peak_rate(step, steps, settings)
        with device.autocast():
            loss = system.loss(batch)
        if not math.isfinite(value := loss.item()):
            raise UserError(f"{run.name}: the loss is {value} at step {step + 1} of {steps}")
        scaler.scale(loss).backward()
        scaler.unscale_(optimizer)
        torch.nn.utils.clip_grad_norm_(system.parameters(), settings.max_gradient_norm)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()
        return value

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
                system.eval()
                with torch.no_grad(), device.autocast():
                    system.report(run, output, epochs_done + 1)
                    if settings.patience:
                        batches = training_batches(validation, settings.batch_size, Random(0))
                        state.validation_losses.append(fmean(map(float, map(system.loss, batches))))

    save_weights(system, output)
    run.finish(output, Record(device=str(device), losses=_curve(state.losses), notes=system.notes))
    state.discard()


def share_of_peak_rate(step: int, steps: int, settings: LoopSettings) -> float:
    warmup = int(settings.warmup_share * steps)
    if step < warmup:
        return (step + 1) / warmup
    return (steps - step) / (steps - warmup) if settings.schedule == "linear" else 1.0


def _out_of_patience(losses: list[float], settings: LoopSettings) -> bool:
    since_best = len(losses) - 1 - losses.index(min(losses)) if losses else 0
    return settings.patience is not None and since_best >= settings.patience


def _curve(losses: list[float]) -> list[tuple[int, float]]:
    stride = math.ceil(len(losses) / POINTS_IN_CURVE)
    return [
        (min(start + stride, len(losses)), round(fmean(losses[start : start + stride]), 5))
        for start in range(0, len(losses), stride)
    ]
