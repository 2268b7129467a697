"""The job that writes a study's report with those of its analyses that still hold."""

import json
from pathlib import Path

from propspan.core.receipt import SUBJECT
from propspan.reporting.analysis.chosen import EPOCHS
from propspan.reporting.report import write_report
from propspan.reporting.results import Results


def write_current_report(
    output: Path, results: Path, analyses: dict[Path, str], others: list[Path]
) -> None:
    """Leave out each analysis that is missing, or describes other settings or another epoch.

    `analyses` gives each folder with the subject that the config now gives it.
    """
    study = Results(results)
    current = [folder for folder in analyses if is_current(folder, analyses[folder], study)]
    write_report(output, results, current, others)


def is_current(folder: Path, subject: str, study: Results) -> bool:
    """Whether an analysis has this subject and, if it is of errors, the reported epochs."""
    if not (folder / SUBJECT).exists() or (folder / SUBJECT).read_text().strip() != subject:
        return False
    epochs = json.loads((folder / EPOCHS).read_bytes()) if (folder / EPOCHS).exists() else {}
    experiment, corpus = folder.parts[-2:]
    return all(study.reported_epoch((experiment, corpus, task)) == epochs[task] for task in epochs)
