"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable, Iterator

from propspan.detector.inputs.records import BadRow, Columns, InputRow, find_name, lacks
from propspan.detector.inputs.text import BYTE_ORDER_MARK, UnreadableError, check_decoded


class JsonNumber(str):
    """A number as the file spells it, so that a numeric id can be written back unchanged."""


def read_json_lines(
    lines: Iterable[str], columns: Columns, encoding: str
) -> Iterator[InputRow | BadRow]:
    for number, line in enumerate(lines, start=1):
        # Files joined with `cat` keep a byte order mark at each seam.
        line = line.removeprefix(BYTE_ORDER_MARK).strip()
        if number == 1 and (line in ("[", "{") or line.startswith("[{")):
            raise UnreadableError(
                "JSON, but not one object a line; `jq -c '.[]'` converts an array, "
                "and `jq -c .` indented objects"
            )
        if line:
            try:
                check_decoded(line, encoding)
                yield InputRow(number, *_id_and_text(line, columns))
            except UnreadableError as fault:
                yield BadRow(number, str(fault))


def _id_and_text(line: str, columns: Columns) -> tuple[str, str]:
    try:
        row = json.loads(line, parse_int=JsonNumber, parse_float=JsonNumber, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableError(f"not valid JSON ({error.msg}: column {error.colno})") from None
    except RecursionError:
        raise UnreadableError("the JSON is nested too deeply") from None
    if not isinstance(row, dict):
        raise UnreadableError('not a JSON object such as {"id": "a", "text": "..."}')
    text_key, id_key = find_name(columns.text, row), find_name(columns.id or "id", row)
    if text_key is None:
        raise UnreadableError(lacks(columns.text, "--text-column", row))
    if columns.id and id_key is None:
        raise UnreadableError(lacks(columns.id, "--id-column", row))
    id, text = row.get(id_key), row[text_key]
    if type(text) is not str:
        raise UnreadableError(f"`{text_key}` is {'null' if text is None else 'not a string'}")
    if not isinstance(id, str | None):
        raise UnreadableError(f"`{id_key}` is neither a string nor a number")
    return id or "", text
