"""`propspan detect`: find the propaganda in users' own articles."""

from __future__ import annotations

import argparse
import sys
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from propspan.cli.options import add_shared_options, article_reader, load_detector
from propspan.cli.progress import Progress
from propspan.core.errors import UserError
from propspan.core.terminal import report
from propspan.detector.inputs.finding import find_inputs
from propspan.detector.inputs.label_ids import with_label_ids
from propspan.detector.inputs.sources import STANDARD_INPUT
from propspan.detector.outputs.destination import open_destination
from propspan.detector.outputs.display import counted
from propspan.detector.outputs.formats import FORMATS, LABEL_WRITERS, format_of, write


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = subparsers.add_parser(
        "detect",
        help="find propaganda in articles",
        description="Find the spans, techniques and sentences of propaganda in English articles. "
        "A file or row that cannot be read is reported and left out, and the exit status is 1.",
    )
    parser.add_argument(
        "inputs",
        metavar="INPUT",
        nargs="*",
        help="a text, JSON Lines or CSV file, a folder of them, or - for standard input",
    )
    parser.add_argument(
        "--format",
        choices=FORMATS,
        type=str.lower,
        help="default: by the suffix of -o, or terminal; si, flc and slc are SemEval rows",
    )
    parser.add_argument(
        "--threshold",
        metavar="0..1",
        type=_probability,
        help="the least confidence to keep: higher gives fewer, surer spans (default: the model's)",
    )
    add_shared_options(parser)
    parser.set_defaults(run=partial(run, parser))


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    output: Path | None = arguments.output
    format = arguments.format or (format_of(output) if output else "terminal")
    if format is None:
        parser.error(f"the suffix of {output} names no format; add --format")
    if not arguments.inputs and sys.stdin.isatty():
        parser.error("name an INPUT, or pipe text in")

    progress = Progress()
    sources, others = find_inputs(arguments.inputs or [STANDARD_INPUT], output, progress.complain)
    if others:
        report(f"passing over {counted(len(others), 'file')} of other kinds, such as {others[0]}")
    articles = article_reader(arguments, progress.complain).read(sources)
    if format in LABEL_WRITERS:
        articles = with_label_ids(articles, progress.complain)
    with open_destination(output, for_screen=format == "terminal") as out:
        # With nothing to read, the model need not load, and an earlier report should stay.
        first = next(articles, None)
        if first is None and progress.faults:
            raise UserError("no article could be read")
        detector = load_detector(arguments)
        detections = detector.detect_all(
            chain([first] if first else [], articles), arguments.threshold
        )
        write(format, progress.follow(detections, out), detector.techniques, out)

    found = f"{counted(progress.spans, 'span')} in {counted(progress.articles, 'article')}"
    if output:
        report(f"wrote {output}: {found}")
    if progress.faults:
        raise UserError(f"the results leave out {counted(progress.faults, 'input')}, named above")


def _probability(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, such as 0.6, not {text!r}")
