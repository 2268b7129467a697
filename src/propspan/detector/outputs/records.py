"""The one dict form of a detection, which JSON Lines holds, and the way back from it.

A record does not repeat the article. Its sentences hold nearly all of the text, and `gaps` holds
what lies before, between and after them. Only a converted article has `text`, because its offsets
index a text that no file holds.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from propspan.detector.inputs.records import JsonNumber
from propspan.detector.results import (
    MOST_CHARACTERS,
    DetectedSentence,
    DetectedSpan,
    Detection,
    Provenance,
)

ResultRecord = dict[str, Any]
Shape = Mapping[str, tuple[type, ...]]
"""The types that each key may have. With `NULL` among them, the key may be missing."""

DECIMALS = 4
NULL = type(None)
NUMBER = (float, int)
PASSAGE: Shape = {"start": (int,), "end": (int,), "text": (str,)}
SPAN: Shape = {
    **PASSAGE,
    "technique": (str,),
    "confidence": NUMBER,
    "technique_confidence": (*NUMBER, NULL),
    "quoted": (bool, NULL),
}
SENTENCE: Shape = {**PASSAGE, "propaganda": (bool,), "confidence": NUMBER}
MODEL: Shape = {"name": (str,), "digest": (str,), "threshold": NUMBER, "version": (str,)}
RESULT: Shape = {
    "id": (str, *NUMBER),
    "spans": (list,),
    "sentences": (list,),
    "words": (int, NULL),
    "language": (str, NULL),
    "model": (dict, NULL),
    "fields": (dict, NULL),
}
TEXT: Shape = {"text": (str, NULL), "gaps": (list, NULL)}
CONFIDENCES = ("confidence", "technique_confidence")


def to_record(detection: Detection) -> ResultRecord:
    """The detection as values that JSON can hold, with its confidences rounded."""
    record = {
        "id": _id_value(detection.id),
        "spans": [_rounded(span, SPAN) for span in detection.spans],
        "sentences": [_rounded(sentence, SENTENCE) for sentence in detection.sentences],
        "words": detection.words,
        "language": detection.language,
        "model": asdict(detection.model) if detection.model else None,
        "fields": dict(detection.fields),
    }
    if detection.quoted_left_out:
        record["quoted_left_out"] = True
    return record | (
        {"text": detection.text} if detection.converted else {"gaps": _gaps(detection)}
    )


def from_record(record: Mapping[str, Any]) -> Detection:
    """The detection that a record describes. A `ValueError` says what is wrong with the record."""
    record = checked(record)
    id, model, text = record["id"], record["model"], _text_of(record)
    for part in (*record["spans"], *record["sentences"]):
        if text[part["start"] : part["end"]] != part["text"]:
            raise ValueError(f"the text at {part['start']} to {part['end']} is not the article's")
    spans = (DetectedSpan(**{key: span[key] for key in SPAN}) for span in record["spans"])
    return Detection(
        id if isinstance(id, str) else JsonNumber(id),
        text,
        tuple(sorted(spans, key=lambda span: span.start)),
        tuple(DetectedSentence(*(each[key] for key in SENTENCE)) for each in record["sentences"]),
        record["words"],
        record["language"],
        Provenance(*(model[key] for key in MODEL)) if model else None,
        record["fields"],
        converted=record.get("text") is not None,
        quoted_left_out=bool(record.get("quoted_left_out")),
    )


def checked(value: object) -> ResultRecord:
    """The value as a record with every key, or a `ValueError` that names its first fault.

    What earlier versions did not write is None, and `fields` is then empty.
    """
    record: ResultRecord = dict.fromkeys(RESULT)
    record |= _check(value, {**RESULT, **TEXT}, "the result")
    record["fields"] = record["fields"] or {}
    record["spans"] = [
        dict.fromkeys(SPAN) | _check_passage(span, SPAN, "a span") for span in record["spans"]
    ]
    for sentence in record["sentences"]:
        _check_passage(sentence, SENTENCE, "a sentence")
    if record["model"] is not None:
        _check(record["model"], MODEL, "`model`")
    return record


def has_exact_text(record: Mapping[str, Any]) -> bool:
    """Whether `from_record` knows the spaces and line breaks between the record's sentences."""
    return any(record.get(key) is not None for key in TEXT)


def _id_value(id: str) -> str | int | float:
    """An id that was a JSON number is one again, unless that would change its spelling."""
    if isinstance(id, JsonNumber):
        # Python refuses to read a whole number of thousands of digits.
        with suppress(ValueError):
            number: int | float = json.loads(id)
            if str(number) == id:
                return number
    return str(id)


def _rounded(part: DetectedSpan | DetectedSentence, shape: Shape) -> dict[str, Any]:
    values = {key: getattr(part, key) for key in shape}
    for key in CONFIDENCES:
        if values.get(key) is not None:
            values[key] = round(values[key], DECIMALS)
    return values


def _gaps(detection: Detection) -> list[str]:
    starts = [0, *(sentence.end for sentence in detection.sentences)]
    ends = [*(sentence.start for sentence in detection.sentences), len(detection.text)]
    return [detection.text[start:end] for start, end in zip(starts, ends, strict=True)]


def _text_of(record: ResultRecord) -> str:
    if record.get("text") is not None:
        return str(record["text"])
    if (gaps := record.get("gaps")) is None:
        return _text_without_gaps(record)
    sentences = [sentence["text"] for sentence in record["sentences"]]
    if len(gaps) != len(sentences) + 1 or not all(isinstance(gap, str) for gap in gaps):
        raise ValueError("`gaps` must hold one string more than there are sentences")
    return "".join(gap + sentence for gap, sentence in zip(gaps, [*sentences, ""], strict=True))


def _text_without_gaps(record: ResultRecord) -> str:
    """Put the sentences and spans at their offsets. A gap wider than a space ends the line."""
    pieces, reached = [], 0
    for part in sorted((*record["sentences"], *record["spans"]), key=lambda part: part["start"]):
        width = part["start"] - reached
        if width > 0:
            pieces.append(" " * (width - 1) + ("\n" if width > 1 else " "))
        pieces.append(part["text"][max(0, -width) :])
        reached = max(reached, part["end"])
    return "".join(pieces)


def _check(value: object, shape: Shape, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} is not a JSON object")
    for key, types in shape.items():
        if type(value.get(key)) not in types:
            cause = "has the wrong kind of value in" if key in value else "has no"
            raise ValueError(f"{name} {cause} `{key}`")
    return value


def _check_passage(value: object, shape: Shape, name: str) -> dict[str, Any]:
    part = _check(value, shape, name)
    start, end = part["start"], part["end"]
    if not 0 <= start < end <= MOST_CHARACTERS or end - start != len(part["text"]):
        raise ValueError(f"the offsets of {name}, {start} to {end}, do not fit its text")
    if not all(0 <= (part.get(key) or 0) <= 1 for key in CONFIDENCES if key in shape):
        raise ValueError(f"the confidence of {name} is not between 0 and 1")
    return part
