"""`propspan score`: compare a prediction file with the gold."""

import argparse
import json
from pathlib import Path

from propspan.cli.label_files import TASKS, add_gold_argument
from propspan.core.terminal import printable, report
from propspan.scoring.scores import MEASURES, Scores, Tally

COMPANIONS = {"iou": "IoU over 0.5", "char": "Characters"}


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "score",
        help="score predictions with a shared task's metric",
        description="Score predictions with a shared task's metric. Rows are tab-separated: "
        "`id start end` (si), `id technique start end` (si, tc, flc) or `id line label` (slc).",
    )
    tasks = "; ".join(f"{task}: {name}" for task, name in TASKS.items())
    parser.add_argument("task", choices=TASKS, type=str.lower, help=tasks)
    parser.add_argument("predictions", metavar="PREDICTIONS", type=Path, help="a label file")
    add_gold_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object, not a table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Print the scores as a table, or as JSON."""
    from propspan.scoring.files import score_files

    scores = score_files(arguments.task, arguments.predictions, arguments.gold, warn=report)
    print(json.dumps(scores.as_metrics(), indent=2) if arguments.json else _table(scores))


def _table(scores: Scores) -> str:
    rows = [["", "Precision", "Recall", "F1", "Predicted", "Gold"]]
    rows.append(_row("Official", scores.official))
    rows.extend(_row(COMPANIONS[name], tally) for name, tally in scores.companions.items())
    if scores.classes is not None:
        rows.append(_row("Micro average", scores.micro))
        rows.append(["Macro average", *(f"{scores.macro(measure):.6f}" for measure in MEASURES)])
        rows.append([""])
        rows.extend(_row(printable(name), tally) for name, tally in scores.classes.items())
    width = max(len(row[0]) for row in rows)
    lines = (name.ljust(width) + "".join(f"{cell:>11}" for cell in cells) for name, *cells in rows)
    return "\n".join(line.rstrip() for line in lines)


def _row(name: str, tally: Tally) -> list[str]:
    measures = (f"{getattr(tally, measure):.6f}" for measure in MEASURES)
    return [name, *measures, str(tally.predicted), str(tally.gold)]
