"""What `detect` and `classify` share: how to read articles, which model, and where to write."""

import argparse
import gc
from pathlib import Path
from typing import TYPE_CHECKING

import propspan
from propspan.core.allocator import keep_freed_memory
from propspan.detector.inputs.articles import INPUT_FORMATS, ArticleReader
from propspan.detector.inputs.choices import check_encoding
from propspan.detector.inputs.records import Columns
from propspan.detector.inputs.sources import Complain
from propspan.detector.language import load_in_background
from propspan.detector.runtime.precisions import PRECISIONS

if TYPE_CHECKING:
    from propspan import Detector


def add_output_option(parser: argparse.ArgumentParser) -> None:
    """Add `-o`."""
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="default: standard output"
    )


def add_shared_options(parser: argparse.ArgumentParser, *, offsets_given: bool = False) -> None:
    """Add `-o`, and the options that `load_detector` and `article_reader` act on.

    Offsets that the user gives count the markup too, so then it is always kept.
    """
    add_output_option(parser)
    parser.add_argument(
        "--model",
        default="accurate",
        help="a released model, such as accurate (the default) or fast, or a trained one's folder",
    )
    parser.add_argument(
        "--encoder", metavar="FOLDER", help="the base encoder, on a machine without internet"
    )
    parser.add_argument(
        "--device", help="such as cpu, cuda:1 or mps (default: a GPU if there is one)"
    )
    parser.add_argument(
        "--precision", choices=PRECISIONS, help="default: 16 bits if the device has them, else int8"
    )
    parser.add_argument(
        "--language",
        metavar="CODE",
        help="the language of every article, such as en (default: told from each text)",
    )
    reading = parser.add_argument_group("reading articles")
    reading.add_argument(
        "--input-format",
        metavar="FORMAT",
        choices=INPUT_FORMATS,
        help=f"{', '.join(INPUT_FORMATS)} (default: by suffix, and otherwise text)",
    )
    reading.add_argument(
        "--encoding", type=_encoding, default="UTF-8", help="such as cp1252 (default: UTF-8)"
    )
    reading.add_argument(
        "--text-column", metavar="NAME", default="text", help="of a table (default: text)"
    )
    reading.add_argument(
        "--id-column", metavar="NAME", help="default: id, and otherwise the file and line"
    )
    reading.add_argument("--sheet", metavar="NAME", help="of a workbook (default: every sheet)")
    if offsets_given:
        parser.set_defaults(keep_markup=True)
    else:
        reading.add_argument(
            "--keep-markup",
            action="store_true",
            help="read Markdown, and HTML in a table's texts, as they stand, so offsets index them",
        )


def article_reader(arguments: argparse.Namespace, complain: Complain) -> ArticleReader:
    """The reader that the options ask for. It tells `complain` of what it cannot read."""
    columns = Columns(arguments.text_column, arguments.id_column, arguments.sheet)
    return ArticleReader(
        complain, arguments.input_format, arguments.encoding, columns, arguments.keep_markup
    )


def load_detector(arguments: argparse.Namespace) -> Detector:
    """Load the model that the options name, in a process that exists only to run it."""
    keep_freed_memory()
    if not getattr(arguments, "language", None):
        load_in_background()
    # Importing torch makes many objects that live to the end. Collecting them is in vain.
    gc.disable()
    try:
        return propspan.Detector.load(
            arguments.model, arguments.encoder, arguments.device, arguments.precision
        )
    finally:
        gc.freeze()
        gc.enable()


def _encoding(name: str) -> str:
    try:
        return check_encoding(name)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
