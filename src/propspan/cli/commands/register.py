"""`propspan register`: put a detector in MLflow's model registry."""

import argparse
import re

from propspan.cli.extras import require_pipeline
from propspan.core.errors import UserError


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its arguments."""
    parser = subparsers.add_parser(
        "register",
        help="register a detector in MLflow, to serve it over HTTP",
        description="Register a detector in MLFLOW_TRACKING_URI, or else in ./mlflow.db.",
    )
    parser.add_argument("--model", default="accurate", help="a released model, or a trained folder")
    parser.add_argument("--name", default="propspan", help="its name there (default: propspan)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Register the detector. MLflow is imported only now, because it is slow and optional."""
    if not re.fullmatch(r"[\w-]+", arguments.name):
        raise UserError("--name may hold only letters, digits, hyphens and underscores")
    require_pipeline("mlflow")
    from propspan.detector.released import find_detector
    from propspan.reporting.tracking.registry import register

    register(find_detector(arguments.model), arguments.name)
