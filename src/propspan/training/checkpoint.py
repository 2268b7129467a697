"""The state of a training in progress, saved so that a killed job goes on where it was."""

import os
import time
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import nn
from torch.amp.grad_scaler import GradScaler

from propspan.core.errors import UserError
from propspan.nn.weights import learned_weights, restore_weights

SECONDS_BETWEEN_CHECKPOINTS = 180


@dataclass
class Checkpoint:
    """All that a training needs to go on: weights, optimizer state and the losses so far."""

    folder: Path
    model: nn.Module
    optimizer: torch.optim.Optimizer
    scaler: GradScaler
    losses: list[float] = field(default_factory=list)
    """The loss of each step so far, so that its length is the number of steps taken."""
    validation_losses: list[float] = field(default_factory=list)
    saved_at: float = field(default_factory=time.monotonic)

    @property
    def path(self) -> Path:
        """The checkpoint's file."""
        return self.folder / "checkpoint.pt"

    def resume(self) -> None:
        """Restore the state from the checkpoint's file, if there is one."""
        if self.path.exists():
            state = torch.load(self.path, map_location="cpu", weights_only=True)
            restore_weights(self.model, state["weights"])
            self.optimizer.load_state_dict(state["optimizer"])
            if state["scaler"]:  # empty if the job began on a device that needs no scaling
                self.scaler.load_state_dict(state["scaler"])
            self.losses, self.validation_losses = state["losses"], state["validation_losses"]

    def save_when_due(self) -> None:
        """Save the state if the last save was long enough ago."""
        if time.monotonic() - self.saved_at < SECONDS_BETWEEN_CHECKPOINTS:
            return
        state = {
            "weights": learned_weights(self.model),
            "optimizer": self.optimizer.state_dict(),
            "scaler": self.scaler.state_dict(),
            "losses": self.losses,
            "validation_losses": self.validation_losses,
        }
        # The last whole checkpoint must outlive a kill, a full disk or a power cut.
        partial = self.path.with_suffix(".partial")
        try:
            with partial.open("wb") as file:
                torch.save(state, file)
                file.flush()
                os.fsync(file.fileno())
        except (OSError, RuntimeError) as error:
            partial.unlink()
            # torch hides the system's error behind one of its own.
            cause = error if isinstance(error, OSError) else error.__context__ or error
            raise UserError(f"Cannot save the checkpoint in {self.folder}: {cause}") from error
        partial.replace(self.path)
        self.saved_at = time.monotonic()

    def discard(self) -> None:
        """Delete the checkpoint, once the run is complete."""
        for path in self.folder.glob("checkpoint.*"):
            path.unlink()
