"""`propspan track`: load into MLflow all that a study's report shows."""

import argparse
from pathlib import Path

from propspan.cli.extras import require_pipeline


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its arguments."""
    parser = subparsers.add_parser(
        "track",
        help="show a study's results in MLflow",
        description="Load all that a study's report shows, the other studies in it too, into "
        "MLFLOW_TRACKING_URI, or else into ./mlflow.db. The workflow does this by itself; "
        "a fresh clone needs it once.",
    )
    parser.add_argument("results", metavar="RESULTS", type=Path, help="such as results/papers")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Track the study. MLflow is imported only now, because it is slow and optional."""
    require_pipeline("mlflow")
    from propspan.reporting.report import studies_in_report
    from propspan.reporting.tracking.runs import track

    track(studies_in_report(arguments.results))
