"""Results as JSON, one article a line, so that writing and reading them take little memory."""

import json
from collections.abc import Iterable
from typing import TextIO

from propspan.detector.inputs.records import JsonNumber
from propspan.detector.outputs.records import to_record
from propspan.detector.results import Detection


def write_json_lines(detections: Iterable[Detection], out: TextIO) -> None:
    """Write one object for each article."""
    for detection in detections:
        print(_line(detection), file=out)


def write_json(detections: Iterable[Detection], out: TextIO) -> None:
    """Write the same objects as JSON Lines, in one array."""
    write_array(map(_line, detections), out)


def write_array(objects: Iterable[str], out: TextIO) -> None:
    """Write a JSON array of objects that are already encoded, each on a line of its own."""
    out.write("[")
    for index, line in enumerate(objects):
        out.write(f"{',' if index else ''}\n{line}")
    out.write("\n]\n")


def json_id(id: str) -> str:
    """The id as JSON. One that was a number keeps its spelling, which a float could lose."""
    return id if isinstance(id, JsonNumber) else json.dumps(id)


def _line(detection: Detection) -> str:
    record = to_record(detection)
    del record["id"]
    # Escaping all but ASCII also takes care of lone surrogates and of Unicode's line separators.
    return f'{{"id": {json_id(detection.id)}, {json.dumps(record).removeprefix("{")}'
