"""The job that writes a study's report with those of its analyses that still hold."""

from pathlib import Path

from propspan.reporting.report import write_report
from propspan.reporting.results import Results


def write_current_report(
    output: Path, results: Path, analyses: list[Path], others: list[Path]
) -> None:
    """Leave out an analysis that has not been made, or whose run is no longer in the results."""
    runs = Results(results).runs
    errors = {results / "errors" / run["experiment"] / run["corpus"] for run in runs}
    current = [
        folder
        for folder in analyses
        if folder.is_dir() and (folder in errors or not folder.is_relative_to(results / "errors"))
    ]
    write_report(output, results, current, others)
