"""Tasks for Label Studio, with the spans as predictions to correct.

Its editor counts code points, as we do, so the offsets are written unchanged.
"""

import json
from collections.abc import Iterable
from typing import Any, TextIO

from propspan.detector.outputs.json_lines import write_array
from propspan.detector.outputs.recognition import GENERATOR
from propspan.detector.outputs.records import DECIMALS, to_record
from propspan.detector.outputs.tables import renamed_fields
from propspan.detector.outputs.terminal import qualities
from propspan.detector.results import DetectedSpan, Detection


def write_tasks(detections: Iterable[Detection], out: TextIO) -> None:
    """Write a task for each article, for a `Labels` tag named label and a `Text` tag named text."""
    write_array((json.dumps(_task(detection)) for detection in detections), out)


def _task(detection: Detection) -> dict[str, Any]:
    version = GENERATOR
    if model := detection.model:
        version += f" {model.version} {model.name} {model.digest} at {model.threshold:g}"
    regions = [_region(number, span) for number, span in enumerate(detection.spans, start=1)]
    data = {"id": to_record(detection)["id"], "text": detection.text}
    return {
        "predictions": [{"model_version": version, "result": regions}],
        "data": data | renamed_fields(detection.fields),
    }


def _region(number: int, span: DetectedSpan) -> dict[str, Any]:
    value = {"start": span.start, "end": span.end, "text": span.text, "labels": [span.technique]}
    region: dict[str, Any] = {
        "id": f"span{number}",
        "from_name": "label",
        "to_name": "text",
        "type": "labels",
        "value": value,
        "meta": {"text": [qualities(span)]},
    }
    # The score is shown beside the label, so it is the chance that span and label are both right.
    if span.technique_confidence is not None:
        region["score"] = round(span.confidence * span.technique_confidence, DECIMALS)
    return region
