"""`propspan compare`: whether one prediction file is better than another."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from propspan.cli.label_files import TASKS, add_gold_argument
from propspan.core.terminal import report

TITLES = {
    "f1": "Official F1",
    "macro_f1": "Macro F1",
    "iou_f1": "IoU F1",
    "char_f1": "Character F1",
}


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "compare",
        help="tell whether two systems' scores differ",
        description="Give the difference in F1 between two prediction files, with a 95% interval "
        "from a paired bootstrap over articles. The files are those of `propspan score`.",
    )
    parser.add_argument("task", choices=TASKS, type=str.lower)
    parser.add_argument("first", metavar="FIRST", type=Path, help="a label file")
    parser.add_argument("second", metavar="SECOND", type=Path, help="a label file")
    add_gold_argument(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object, not a table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Print both files' scores, and the interval of each difference."""
    from propspan.scoring.bootstrap import compare
    from propspan.scoring.files import score_by_article

    files = [arguments.first, arguments.second]
    first, second = score_by_article(arguments.task, files, arguments.gold, warn=report)
    differences = compare([first], [second])
    if arguments.json:
        print(json.dumps({name: asdict(each) for name, each in differences.items()}, indent=2))
        return
    print(f"{'':12}{'First':>8}{'Second':>8}{'Difference':>12}  95% interval")
    for name, each in differences.items():
        scores = f"{each.first:8.4f}{each.second:8.4f}{each.first - each.second:+12.4f}"
        print(f"{TITLES[name]:12}{scores}  {each.low:+.4f} to {each.high:+.4f}: {each.verdict}")
