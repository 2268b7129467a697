"""`propspan track`: build MLflow's view of a study from its results folder."""

from __future__ import annotations

import argparse
from pathlib import Path

from propspan.cli.extras import require_pipeline


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = subparsers.add_parser(
        "track",
        help="show a study's results in MLflow",
        description="Mirror a study's results into MLFLOW_TRACKING_URI, or else into ./mlflow.db. "
        "The workflow does this by itself; a fresh clone needs it once.",
    )
    parser.add_argument("results", metavar="RESULTS", type=Path, help="such as results/cpu")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    require_pipeline("mlflow")
    from propspan.reporting.tracking.runs import track

    track(arguments.results)
