"""The one job that writes to MLflow."""

from pathlib import Path

from propspan.reporting.tracking.registry import register
from propspan.reporting.tracking.runs import track


def mirror_study(output: Path, results: Path, detectors: dict[str, Path]) -> None:
    track(results)
    for name, folder in detectors.items():
        register(folder, name)
