"""`propspan convert`: write saved results in another format, without the model."""

import argparse
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

from propspan.cli.options import add_output_option
from propspan.cli.progress import Progress
from propspan.cli.writing import add_writing_options, chosen_format, conclude, write_results
from propspan.core.errors import UserError
from propspan.core.faults import refuse
from propspan.detector.inputs.finding import protect_inputs
from propspan.detector.outputs.destination import open_binary_destination
from propspan.detector.outputs.filters import at_threshold
from propspan.detector.outputs.records import ResultRecord, from_record, has_exact_text
from propspan.detector.outputs.saved import STANDARD_INPUT, read_results
from propspan.detector.results import Detection


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "convert",
        help="write saved results in another format",
        description="Write the results that `propspan detect` saved as jsonl or json in any other "
        "format. No model is loaded.",
    )
    parser.add_argument(
        "results",
        metavar="RESULTS",
        nargs="+",
        type=Path,
        help="a .jsonl or .json file of results, which may be gzipped, or - for standard input",
    )
    add_output_option(parser)
    add_writing_options(parser, default_threshold="as saved")
    parser.set_defaults(run=partial(run, parser))


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Read the results one at a time, and write them as `detect` would."""
    format, paths = chosen_format(parser, arguments), arguments.results
    refuse(
        f"{path}: no such file" for path in paths if path != STANDARD_INPUT and not path.exists()
    )
    protect_inputs(arguments.output, paths)

    progress = Progress()
    parse = _with_exact_lines if format == "slc" else from_record
    detections: Iterator[Detection] = (
        detection for path in paths for detection in read_results(path, parse, progress.complain)
    )
    if arguments.threshold is not None:
        detections = (at_threshold(detection, arguments.threshold) for detection in detections)
    with open_binary_destination(arguments.output) as out:
        first = next(detections, None)
        detections = chain([first] if first else [], detections)
        write_results(arguments, format, detections, _techniques_of(first), out, progress)
    conclude(arguments, progress)


def _techniques_of(detection: Detection | None) -> tuple[str, ...]:
    """All that the result's model can name, if it is a released one. Results do not list them."""
    from propspan.detector.manifest import Manifest
    from propspan.detector.released import released_models

    folder = released_models().get(detection.model.name) if detection and detection.model else None
    return Manifest.load(folder).techniques if folder else ()


def _with_exact_lines(record: ResultRecord) -> Detection:
    detection = from_record(record)
    if not has_exact_text(record):
        raise UserError(
            f"{detection.id}: slc labels lines, and this result does not say where they end; "
            "run `propspan detect --format slc` on the article"
        )
    return detection
