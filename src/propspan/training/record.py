"""What a run leaves in its folder beside the weights."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from pydantic import BaseModel, TypeAdapter

from propspan.core.document import Prediction
from propspan.core.errors import UserError
from propspan.data.corpora.leakage import load_seen

PREDICTIONS = TypeAdapter(list[Prediction])


class Record(BaseModel):
    """How a run went: its device, its losses, its choices and the articles that it saw."""

    device: str
    losses: list[tuple[int, float]] = []
    """The mean training loss up to each step, since the step before."""
    notes: dict[str, float] = {}
    """What the system chose on validation data, and what it could not represent."""
    trained_on: dict[str, list[int]] = {}
    """The fingerprints of the articles that it learned from."""

    def with_notes(self, **notes: float) -> Self:
        """Give a copy with these notes added."""
        return self.model_copy(
            update={"notes": self.notes | {k: float(v) for k, v in notes.items()}}
        )

    def save(self, run: Path) -> None:
        """Write the record into a run's folder."""
        (run / "record.json").write_text(self.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, run: Path) -> Self:
        """Read the record in a run's folder."""
        return cls.model_validate_json((run / "record.json").read_bytes())


def seen_by(detector: Path) -> dict[str, list[int]]:
    """Give the fingerprints of what a detector learned from. A released one has no record."""
    is_run = (detector / "record.json").exists()
    if not (seen := Record.load(detector).trained_on if is_run else load_seen(detector)):
        raise UserError(
            f"{detector} does not say which articles it learned from, so no score of it can be "
            "trusted. Use its run's whole folder, with record.json."
        )
    return seen


def write_predictions(run: Path, split: str, epoch: int, predictions: Sequence[Prediction]) -> None:
    """Store a run's predictions for one split after one epoch."""
    path = run / "predictions" / split / f"{epoch}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(PREDICTIONS.dump_json(list(predictions), exclude_none=True))


def read_predictions(run: Path, split: str) -> Iterator[tuple[int, list[Prediction]]]:
    """Give each epoch with its predictions for a split, in the order of the epochs."""
    paths = {int(path.stem): path for path in (run / "predictions" / split).glob("*.json")}
    for epoch, path in sorted(paths.items()):
        yield epoch, PREDICTIONS.validate_json(path.read_bytes())
