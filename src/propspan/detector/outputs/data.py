"""JSON Lines for programs, and CSV for spreadsheets."""

import csv
import json
import re
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TextIO

from propspan.detector.inputs.json_lines import JsonNumber
from propspan.detector.inputs.text import LONGEST_ROW
from propspan.detector.outputs.escaping import for_spreadsheet
from propspan.detector.results import DetectedSentence, DetectedSpan, Detection

COLUMNS = ("id", "start", "end", "text", "technique", "confidence")
DECIMALS = 4
JSON_RESULT = re.compile(r'\{"id": ("(?:[^"\\]|\\.)*"|[^",]+), "spans": \[.*"sentences": \[.*\]\}')


def write_json_lines(detections: Iterable[Detection], out: TextIO) -> None:
    for detection in detections:
        id, spans, sentences = (
            json_id(detection.id),
            _json(detection.spans),
            _json(detection.sentences),
        )
        print(f'{{"id": {id}, "spans": {spans}, "sentences": {sentences}}}', file=out)


def json_id(id: str) -> str:
    return id if isinstance(id, JsonNumber) else json.dumps(id)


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


def _json(parts: Iterable[DetectedSpan | DetectedSentence]) -> str:
    # Escaping all but ASCII also takes care of lone surrogates and of Unicode's line separators.
    return json.dumps([asdict(p) | {"confidence": round(p.confidence, DECIMALS)} for p in parts])
