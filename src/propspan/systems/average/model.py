"""An ensemble of technique classifiers, as Jurkiewicz et al. built theirs.

Nothing is trained here. Each member's run has stored its probabilities for the given spans, and
this job averages them. The ensemble has seen every article that any member saw.
"""

from pathlib import Path

import numpy as np

from propspan.systems.average import Settings
from propspan.systems.shared.given_spans import classify_given_spans, probabilities_file
from propspan.training.record import Record, write_predictions
from propspan.training.run import Run


def train(output: Path, settings: Settings, run: Run) -> None:
    """Average the members' probabilities, and write the predictions to `output`."""
    for split, documents in run.corpus.predicted.items():
        members = [np.load(probabilities_file(folder, split)) for folder in run.others["members"]]
        mean = np.mean(members, axis=0)
        write_predictions(
            output, split, 1, classify_given_spans(documents, mean, run.corpus.techniques)
        )
    records = map(Record.load, run.others["members"])
    seen = {id: hashes for record in records for id, hashes in record.trained_on.items()}
    run.finish(output, Record(device="cpu, float32", trained_on=seen))
