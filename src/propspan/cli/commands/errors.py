"""`propspan errors`: tables and figures of how a prediction file differs from the gold."""

import argparse
from pathlib import Path

from propspan.cli.extras import require_pipeline
from propspan.cli.label_files import add_gold_argument
from propspan.core.terminal import report


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "errors",
        help="analyse the errors of predictions",
        description="Write tables and figures of the errors in any system's predictions. "
        "The files are those of `propspan score`.",
    )
    tasks = "si: which gold spans were found, and how well; tc: the confusion matrix"
    parser.add_argument("task", choices=["si", "tc"], type=str.lower, help=tasks)
    parser.add_argument("predictions", metavar="PREDICTIONS", type=Path, help="a label file")
    add_gold_argument(parser)
    parser.add_argument("-o", "--output", metavar="FOLDER", type=Path, required=True)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Write the task's tables and figures."""
    require_pipeline("matplotlib")
    from propspan.reporting.analysis.error_report import report_spans, report_techniques
    from propspan.scoring.files import read_span_files
    from propspan.scoring.metrics import score_tc

    predicted, gold = read_span_files(
        arguments.task, arguments.predictions, arguments.gold, report, prefer_techniques=True
    )
    if arguments.task == "tc":
        score_tc(predicted, gold)  # It refuses predictions that are not of the gold spans.
    arguments.output.mkdir(parents=True, exist_ok=True)
    write = report_spans if arguments.task == "si" else report_techniques
    write(arguments.output, predicted, gold, f"Of {arguments.predictions.name}.")
    report(f"wrote the tables and figures to {arguments.output}")
