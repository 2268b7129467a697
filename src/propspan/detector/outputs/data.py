"""JSON Lines for programs, and CSV for spreadsheets."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

from propspan.detector.inputs.text import LONGEST_ROW
from propspan.detector.outputs.escaping import for_spreadsheet
from propspan.detector.outputs.json_lines import json_id, write_json_lines
from propspan.detector.results import Detection

__all__ = ["holds_results", "json_id", "write_csv", "write_json_lines"]

COLUMNS = ("id", "start", "end", "text", "technique", "confidence")
DECIMALS = 4
JSON_RESULT = re.compile(r'\{"id": ("(?:[^"\\]|\\.)*"|[^",]+), "spans": \[.*"sentences": \[.*\}')


def write_csv(detections: Iterable[Detection], out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(COLUMNS)
    for detection in detections:
        for span in detection.spans:
            id, text, technique = map(for_spreadsheet, (detection.id, span.text, span.technique))
            confidence = round(span.confidence, DECIMALS)
            writer.writerow((id, span.start, span.end, text, technique, confidence))


def holds_results(path: Path) -> bool:
    """Whether one of these two writers made the file."""
    try:
        with path.open(encoding="utf-8", errors="replace") as stream:
            line = stream.readline(LONGEST_ROW).strip()
    except OSError:
        return False
    return line == ",".join(COLUMNS) or bool(JSON_RESULT.fullmatch(line))
