"""What `score`, `compare` and `errors` share: the tasks, and how the gold is named."""

import argparse
from pathlib import Path

TASKS = {
    "si": "span identification",
    "tc": "technique classification",
    "flc": "fragment-level classification",
    "slc": "sentence-level classification",
}


def add_gold_argument(parser: argparse.ArgumentParser) -> None:
    """Add GOLD."""
    parser.add_argument(
        "gold",
        metavar="GOLD",
        type=Path,
        help="a label file, a folder of them, or a run's folder of scores",
    )
