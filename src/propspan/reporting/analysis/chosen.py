"""The predictions of a run that its analyses look at."""

import json
from pathlib import Path

from propspan.core.document import Prediction
from propspan.training.record import read_predictions


def chosen_predictions(
    run: Path, score: Path, task: str, split: str
) -> tuple[int, list[Prediction]] | None:
    """The best epoch on validation data, and its predictions, if the run does the task."""
    validation = {
        row["epoch"]: row["value"]
        for row in json.loads((score / "scores.json").read_bytes())
        if (row["task"], row["split"], row["metric"]) == (task, "validation", "f1")
    }
    if not validation:
        return None
    epoch = max(validation, key=validation.__getitem__)
    return epoch, dict(read_predictions(run, split))[epoch]
