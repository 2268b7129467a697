"""JSON: one object a line, which is read as it comes, or an array, which is read whole."""

import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from propspan.core.faults import quoted
from propspan.detector.inputs.binary import read_whole
from propspan.detector.inputs.errors import UnreadableError
from propspan.detector.inputs.records import BadRow, Columns, InputRow, row_from
from propspan.detector.inputs.records import JsonNumber as JsonNumber
from propspan.detector.inputs.text import BYTE_ORDER_MARK, as_text, bounded_lines, check_decoded

SPANS_LINES = re.compile(r"\s*(?:\[|\{[ \t]*[\r\n])")
"""The start of an array, or of an indented object."""
NEXT_VALUE = re.compile(r"\S")
TOO_DEEP = "the JSON is nested too deeply"


class _RepeatedKey(dict[str, Any]):
    """An object in which one value hides another."""

    key: str


def read_json(
    stream: io.BufferedReader, columns: Columns, encoding: str
) -> Iterator[InputRow | BadRow]:
    """The rows of either kind of file, since both are commonly named `.json`."""
    head = stream.peek().decode(encoding, errors="ignore").removeprefix(BYTE_ORDER_MARK)
    if SPANS_LINES.match(head):
        return _read_values(stream, columns, encoding)
    return _read_lines(stream, columns, encoding)


def _read_lines(
    stream: io.BufferedReader, columns: Columns, encoding: str
) -> Iterator[InputRow | BadRow]:
    decoder = _decoder()
    for number, line in enumerate(bounded_lines(as_text(stream, encoding)), start=1):
        # Files joined with `cat` keep a byte order mark at each seam.
        if not (line := line.removeprefix(BYTE_ORDER_MARK).strip()):
            continue
        try:
            check_decoded(line, encoding)
            yield _row(str(number), decoder.decode(line), columns)
        except json.JSONDecodeError as error:
            yield BadRow(str(number), f"not valid JSON ({error.msg}: column {error.colno})")
        except RecursionError:
            yield BadRow(str(number), TOO_DEEP)
        except UnreadableError as fault:
            yield BadRow(str(number), str(fault))


def _read_values(
    stream: io.BufferedReader, columns: Columns, encoding: str
) -> Iterator[InputRow | BadRow]:
    with as_text(io.BufferedReader(read_whole(stream)), encoding) as decoded:
        text = decoded.read().removeprefix(BYTE_ORDER_MARK)
    check_decoded(text, encoding)
    values = (value if isinstance(value, list) else [value] for value in _values_in(text))
    for number, value in enumerate(chain.from_iterable(values), start=1):
        yield _row(str(number), value, columns)


def _values_in(text: str) -> Iterator[Any]:
    """One value, or several in a row, as `jq` prints them."""
    decoder, end = _decoder(), 0
    while start := NEXT_VALUE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise UnreadableError(f"not valid JSON ({error})") from None
        except RecursionError:
            raise UnreadableError(TOO_DEEP) from None
        yield value


def _row(place: str, value: Any, columns: Columns) -> InputRow | BadRow:
    if not isinstance(value, dict):
        return BadRow(place, 'not a JSON object such as {"id": "a", "text": "..."}')
    if isinstance(value, _RepeatedKey):
        return BadRow(place, f"the key {quoted(value.key)} is there twice; rename one")
    try:
        text, id = columns.among(list(value))
        if isinstance(value[text], dict):
            return BadRow(place, f'`{text}` is an object; from pandas, pass orient="records"')
        return row_from(place, value, text, id)
    except UnreadableError as fault:
        return BadRow(place, f"{fault}{_hint_at_list(value, columns)}")
    except RecursionError:
        return BadRow(place, TOO_DEEP)


def _hint_at_list(record: dict[str, Any], columns: Columns) -> str:
    """A list inside may hold the articles, but also an article's comments, so the user decides."""
    for key, value in record.items():
        if isinstance(value, list) and any(type(v) is dict and columns.text in v for v in value):
            return f", or make the list under {quoted(key)} a file of its own, as `jq` can"
    return ""


def _decoder() -> json.JSONDecoder:
    return json.JSONDecoder(
        parse_int=JsonNumber, parse_float=JsonNumber, object_pairs_hook=_object, strict=False
    )


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(plain := dict(pairs)) == len(pairs):
        return plain
    repeated = _RepeatedKey(plain)
    [(repeated.key, _)] = Counter(key for key, _ in pairs).most_common(1)
    return repeated
