"""The output formats, by name and by suffix."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

from propspan.detector.outputs import data, semeval
from propspan.detector.outputs.html import write_html
from propspan.detector.outputs.terminal import write_terminal
from propspan.detector.results import Detection

LABEL_WRITERS = {"si": semeval.write_si, "flc": semeval.write_flc, "slc": semeval.write_slc}
DATA_WRITERS = {"jsonl": data.write_json_lines, "csv": data.write_csv, **LABEL_WRITERS}
FORMATS = ("terminal", "html", *DATA_WRITERS)
SUFFIXES = {name: name for name in FORMATS} | {"txt": "terminal", "htm": "html", "ndjson": "jsonl"}


def format_of(path: Path) -> str | None:
    return SUFFIXES.get(path.suffix.lower().removeprefix("."))


def write(
    format: str, detections: Iterable[Detection], techniques: Sequence[str], out: TextIO
) -> None:
    if format == "terminal":
        write_terminal(detections, techniques, out)
    elif format == "html":
        write_html(detections, techniques, out)
    else:
        DATA_WRITERS[format](detections, out)
