"""`propspan detect`: find the propaganda in users' own articles."""

import argparse
import sys
from functools import partial
from itertools import chain

from propspan.cli.options import add_shared_options, article_reader, load_detector
from propspan.cli.progress import NOTHING_READ, Progress
from propspan.cli.writing import add_writing_options, chosen_format, conclude, write_results
from propspan.core.errors import UserError
from propspan.core.terminal import report
from propspan.detector.inputs.finding import find_inputs
from propspan.detector.inputs.sources import STANDARD_INPUT
from propspan.detector.outputs.destination import open_binary_destination
from propspan.detector.outputs.display import counted


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "detect",
        help="find propaganda in articles",
        description="Find the spans, techniques and sentences of propaganda in articles. "
        "One that cannot be read, or is in a language that the model does not know, is reported "
        "and left out, and the exit status is 1.",
    )
    parser.add_argument(
        "inputs",
        metavar="INPUT",
        nargs="*",
        help="a text, web page, PDF, Word, Markdown or subtitle file, a table (CSV, JSON, Excel, "
        "Parquet), a folder of them, or - for standard input",
    )
    add_shared_options(parser)
    add_writing_options(parser, default_threshold="the model's")
    parser.set_defaults(run=partial(run, parser))


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Read, detect and write as a stream. What can be checked is, before the model loads."""
    format = chosen_format(parser, arguments)
    if not arguments.inputs and sys.stdin.isatty():
        parser.error("name an INPUT, or pipe text in")

    progress, inputs = Progress(), arguments.inputs or [STANDARD_INPUT]
    sources, others = find_inputs(
        inputs, arguments.output, progress.complain, arguments.text_column
    )
    if others:
        report(f"passing over {counted(len(others), 'file')} of other kinds, such as {others[0]}")
    articles = article_reader(arguments, progress.complain).read(sources)
    with open_binary_destination(arguments.output) as out:
        # With nothing to read, the model need not load.
        first = next(articles, None)
        if first is None and progress.faults:
            raise UserError(NOTHING_READ)
        detector = load_detector(arguments)
        detections = detector.detect_all(
            chain([first] if first else [], articles),
            arguments.threshold,
            language=arguments.language,
            on_fault=progress.complain,
        )
        write_results(arguments, format, detections, detector.techniques, out, progress)
    conclude(arguments, progress)
