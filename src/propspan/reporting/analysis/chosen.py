"""The predictions of a run that its analyses look at."""

from pathlib import Path

from propspan.core.document import Prediction
from propspan.reporting.results import Results
from propspan.training.record import read_predictions

EPOCHS = "epochs.json"
"""In the folder of an analysis of errors: the epoch that it describes for each task."""


def chosen_predictions(
    run: Path, collected: Path, key: tuple[str, str, str], split: str
) -> tuple[int, list[Prediction]] | None:
    """Give the epoch that the tables report, and the run's predictions after it.

    `key` is the experiment, the corpus and the task. Gives None if the run does not do the task.
    """
    epoch = Results(collected).reported_epoch(key)
    return None if epoch is None else (epoch, dict(read_predictions(run, split))[epoch])
