"""The one job that writes to MLflow."""

from collections.abc import Sequence
from pathlib import Path

from propspan.reporting.tracking.registry import register
from propspan.reporting.tracking.runs import track


def mirror_study(
    output: Path, results: Path, detectors: dict[str, Path], others: Sequence[Path] = ()
) -> None:
    """Show a study and the `others` of its report, and register its detectors by name."""
    track([results, *others])
    for name, folder in detectors.items():
        register(folder, name)
