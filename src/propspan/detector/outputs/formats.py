"""The output formats, and the one function that writes any of them."""

import io
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from propspan.detector.outputs import json_lines, label_studio, parquet, semeval
from propspan.detector.outputs.delimited import write_delimited
from propspan.detector.outputs.destination import is_gzipped
from propspan.detector.outputs.spool import spooled_tables
from propspan.detector.outputs.terminal import write_terminal
from propspan.detector.outputs.workbook import write_workbook
from propspan.detector.results import Detection


@dataclass(frozen=True, slots=True)
class OutputFormat:
    """How a file of one format is named and served."""

    suffix: str
    media_type: str


FORMATS = {
    "terminal": OutputFormat(".txt", "text/plain"),
    "html": OutputFormat(".html", "text/html"),
    "jsonl": OutputFormat(".jsonl", "application/jsonl"),
    "json": OutputFormat(".json", "application/json"),
    "csv": OutputFormat(".csv", "text/csv"),
    "tsv": OutputFormat(".tsv", "text/tab-separated-values"),
    "xlsx": OutputFormat(
        ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    ),
    "parquet": OutputFormat(".parquet", "application/vnd.apache.parquet"),
    "label-studio": OutputFormat(".json", "application/json"),
    "si": OutputFormat(".si", "text/tab-separated-values"),
    "flc": OutputFormat(".flc", "text/tab-separated-values"),
    "slc": OutputFormat(".slc", "text/tab-separated-values"),
}
# Where two formats share a suffix, it means the first.
SUFFIXES = {format.suffix: name for name, format in reversed(FORMATS.items())}
SUFFIXES |= {".htm": "html", ".ndjson": "jsonl", ".terminal": "terminal"}

DELIMITERS = {"csv": ",", "tsv": "\t"}
BINARY_FORMATS = ("xlsx", "parquet")
TABLE_FORMATS = (*DELIMITERS, *BINARY_FORMATS)
LABEL_WRITERS = {"si": semeval.write_si, "flc": semeval.write_flc, "slc": semeval.write_slc}
DATA_WRITERS = {
    "jsonl": json_lines.write_json_lines,
    "json": json_lines.write_json,
    "label-studio": label_studio.write_tasks,
    **LABEL_WRITERS,
}


def format_of(path: Path) -> str | None:
    """The name of the format that the file's suffix stands for, before any `.gz`."""
    return SUFFIXES.get((path.with_suffix("") if is_gzipped(path) else path).suffix.lower())


def write(
    format: str,
    detections: Iterable[Detection],
    techniques: Sequence[str],
    out: BinaryIO,
    rows: str = "spans",
) -> None:
    """Write the detections to a binary stream, which stays open.

    `techniques` are the model's, and may be empty. `rows` says whether a table has a row for each
    of the `spans` or of the `articles`. A workbook has both tables, with that one first.
    """
    if format in TABLE_FORMATS:
        _write_table(format, detections, techniques, out, rows)
    elif format == "terminal":
        # A screen keeps its own encoding. Everything else is UTF-8.
        encoding = sys.stdout.encoding if out.isatty() else "utf-8"
        write_terminal(detections, techniques, _BorrowedText(out, encoding))
    elif format == "html":
        from propspan.detector.outputs.html import write_html

        write_html(detections, techniques, _BorrowedText(out))
    else:
        DATA_WRITERS[format](detections, _BorrowedText(out))


class _BorrowedText(io.TextIOWrapper):
    """Passes text straight on to a binary stream, and leaves that stream open."""

    def __init__(self, out: BinaryIO, encoding: str = "utf-8") -> None:
        super().__init__(out, encoding, errors="replace", newline="", write_through=True)

    def close(self) -> None:
        """Do nothing. A wrapper is closed when it is collected, and would close the stream too."""


def _write_table(
    format: str,
    detections: Iterable[Detection],
    techniques: Sequence[str],
    out: BinaryIO,
    rows: str,
) -> None:
    if format == "parquet":
        parquet.require_pyarrow()
    names = dict.fromkeys([rows, "spans", "articles"] if format == "xlsx" else [rows])
    with spooled_tables(detections, techniques, names) as tables:
        if format == "xlsx":
            write_workbook(tables, out)
        elif format == "parquet":
            parquet.write_parquet(tables[0], out)
        else:
            write_delimited(tables[0], DELIMITERS[format], _BorrowedText(out))
