"""Results as flat rows, one for each span or for each article, which every table format shares.

A row has our columns first, and then the article's fields: the other columns of the user's table.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from propspan.detector.outputs.records import ResultRecord, to_record
from propspan.detector.results import Detection

TableRow = dict[str, Any]

_ABOUT_THE_ARTICLE = {
    "words": int,
    "language": str,
    "model": str,
    "model_digest": str,
    "threshold": float,
    "propspan_version": str,
}
COLUMNS: dict[str, dict[str, type]] = {
    "spans": {
        "id": str,
        "start": int,
        "end": int,
        "text": str,
        "technique": str,
        "confidence": float,
        "technique_confidence": float,
        "quoted": bool,
        **_ABOUT_THE_ARTICLE,
    },
    "articles": {
        "id": str,
        "spans": int,
        "quoted_spans": int,
        "sentences": int,
        "flagged_sentences": int,
        **_ABOUT_THE_ARTICLE,
        "extracted_text": str,
    },
}
"""Our columns and their types, for each thing that a table can have a row for."""
TECHNIQUE_COUNT = "spans/"
"""Begins the name of a column that counts one technique's spans."""

_TAKEN = re.compile(
    rf"(input_)*({'|'.join(name for names in COLUMNS.values() for name in names)}"
    rf"|{TECHNIQUE_COUNT}.*)",
    re.IGNORECASE | re.DOTALL,
)


def span_rows(detection: Detection) -> list[TableRow]:
    """A row for each span. `confidence` is the span's, whatever its technique."""
    record = to_record(detection)
    shared = _about_the_article(record) | renamed_fields(record["fields"])
    return [{"id": record["id"]} | span | shared for span in record["spans"]]


def article_row(detection: Detection, techniques: Iterable[str] = ()) -> TableRow:
    """The article's counts. Each of `techniques` gets a column, even if it has no span here."""
    record, spans = to_record(detection), detection.spans
    quoted = [span.quoted for span in spans]
    counts = dict.fromkeys(techniques, 0) | Counter(span.technique for span in spans)
    return {
        "id": record["id"],
        "spans": len(spans),
        "quoted_spans": None if None in quoted else quoted.count(True),
        "sentences": len(detection.sentences),
        "flagged_sentences": sum(sentence.propaganda for sentence in detection.sentences),
        **_about_the_article(record),
        "extracted_text": record.get("text"),
        **{TECHNIQUE_COUNT + technique: count for technique, count in counts.items()},
        **renamed_fields(record["fields"]),
    }


def renamed_fields(fields: Mapping[str, Any]) -> TableRow:
    """The fields, with `input_` before each name that one of our columns has, in any letter case.

    A name that already looks renamed gets the prefix once more, so two fields never share a name.
    """
    return {
        f"input_{name}" if _TAKEN.fullmatch(str(name)) else str(name): value
        for name, value in fields.items()
    }


def _about_the_article(record: ResultRecord) -> TableRow:
    model = record["model"] or {}
    return {
        "words": record["words"],
        "language": record["language"],
        "model": model.get("name"),
        "model_digest": model.get("digest"),
        "threshold": model.get("threshold"),
        "propspan_version": model.get("version"),
    }
