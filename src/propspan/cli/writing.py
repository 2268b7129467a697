"""What `detect` and `convert` share: the options that shape results, and writing them."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO

from propspan.cli.progress import Progress
from propspan.core.errors import UserError
from propspan.core.terminal import report
from propspan.detector.outputs.destination import is_gzipped
from propspan.detector.outputs.display import counted
from propspan.detector.outputs.filters import without_quoted
from propspan.detector.outputs.formats import (
    BINARY_FORMATS,
    FORMATS,
    LABEL_WRITERS,
    TABLE_FORMATS,
    format_of,
    write,
)
from propspan.detector.outputs.semeval import under_label_ids
from propspan.detector.outputs.tables import COLUMNS
from propspan.detector.results import Detection


def add_writing_options(parser: argparse.ArgumentParser, default_threshold: str) -> None:
    """Add the options that say which spans to write, and in what form."""
    writing = parser.add_argument_group("writing results")
    writing.add_argument(
        "--format",
        metavar="FORMAT",
        choices=FORMATS,
        type=str.lower,
        help=f"{', '.join(FORMATS)} (default: by the suffix of -o, or terminal)",
    )
    writing.add_argument(
        "--rows",
        choices=COLUMNS,
        help="what a table has a row for (default: spans); articles lists those without spans too",
    )
    writing.add_argument(
        "--threshold",
        metavar="0..1",
        type=_probability,
        help="the least confidence to keep: higher gives fewer, surer spans "
        f"(default: {default_threshold})",
    )
    writing.add_argument(
        "--skip-quoted",
        action="store_true",
        help="leave out the spans in quotations, which are a speaker's wording",
    )


def chosen_format(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> str:
    """The format that the options name. Options that do not go together end the command."""
    output = arguments.output
    format: str | None = arguments.format or (format_of(output) if output else "terminal")
    if format is None:
        parser.error(f"the suffix of {output} names no format; add --format")
    if arguments.rows and format not in TABLE_FORMATS:
        parser.error(f"--rows is for tables ({', '.join(TABLE_FORMATS)}), and not for {format}")
    if format in BINARY_FORMATS and output and is_gzipped(output):
        parser.error(f"{format} is compressed already; name a file without .gz")
    if format in BINARY_FORMATS and not output and sys.stdout.isatty():
        parser.error(f"a screen cannot show {format}; add -o FILE")
    return format


def write_results(
    arguments: argparse.Namespace,
    format: str,
    detections: Iterable[Detection],
    techniques: Sequence[str],
    out: BinaryIO,
    progress: Progress,
) -> None:
    """Filter, count and write the detections."""
    if arguments.skip_quoted:
        detections = map(without_quoted, detections)
    if format in LABEL_WRITERS:
        detections = under_label_ids(detections, progress.complain)
    # A table is written at the end. Other results on the screen are their own sign of progress.
    followed = progress.follow(detections, out, hidden=out.isatty() and format not in TABLE_FORMATS)
    write(format, followed, techniques, out, arguments.rows or "spans")


def conclude(arguments: argparse.Namespace, progress: Progress) -> None:
    """Say what was written, and fail if anything was left out."""
    if arguments.output:
        found = f"{counted(progress.spans, 'span')} in {counted(progress.articles, 'article')}"
        report(f"wrote {arguments.output}: {found}")
    if progress.faults:
        raise UserError(f"the results leave out {counted(progress.faults, 'input')}, named above")


def _probability(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, such as 0.3, not {text!r}")
