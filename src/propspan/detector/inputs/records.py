"""What all tables share: rows with a text, perhaps an id, and other fields, under users' names."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from propspan.core.faults import quoted
from propspan.detector.inputs.errors import UnreadableError


@dataclass(frozen=True, slots=True)
class Columns:
    """Where in a table the articles are."""

    text: str = "text"
    id: str | None = None
    """None takes `id` where there is one. A name that the user gave has to be there."""
    sheet: str | None = None
    """None takes every sheet of a workbook."""

    def among(self, names: list[str]) -> tuple[str, str | None]:
        """The text column and the id column, as a table with these names spells them."""
        text, id = find_name(self.text, names), find_name(self.id or "id", names)
        if text is None:
            raise UnreadableError(lacks(self.text, "--text-column", names))
        if self.id and id is None:
            raise UnreadableError(lacks(self.id, "--id-column", names))
        if names.count(text) > 1:
            raise UnreadableError(f"more than one column is named `{self.text}`; rename one")
        return text, id


class JsonNumber(str):
    """A number as the file spells it, so that a numeric id can be written back unchanged."""


@dataclass(frozen=True, slots=True)
class InputRow:
    """A row that holds an article."""

    place: str
    """Where it is in the file: a line, a position, or a sheet and a row."""
    id: str
    """Empty if the row has none."""
    text: str
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that is left out, or with no place, some other part of the table."""

    place: str
    cause: str


def row_from(
    place: str, record: Mapping[str, Any], text_name: str, id_name: str | None
) -> InputRow | BadRow:
    """Divide a record into its text, its id and its other fields."""
    text, id = record[text_name], None if id_name is None else record.get(id_name)
    if type(text) is not str:
        return BadRow(place, f"`{text_name}` is {'null' if text is None else 'not a string'}")
    if not isinstance(id, str | None):
        id = json_value(id)
        if isinstance(id, bool | list | dict):
            return BadRow(place, f"`{id_name}` is neither a string nor a number")
        if isinstance(id, int | float):
            id = JsonNumber(id)
    others = (name for name in record if name not in (text_name, id_name))
    return InputRow(place, id or "", text, {name: json_value(record[name]) for name in others})


def json_value(value: Any) -> Any:
    """A cell as JSON can hold it: dates in ISO form, and None for NaN."""
    match value:
        case JsonNumber():
            return _number(value)
        case float() if not math.isfinite(value):
            return None if math.isnan(value) else str(value)
        case None | str() | int() | float():
            return value
        case dict():
            return {str(key): json_value(each) for key, each in value.items()}
        case list() | tuple():
            return [json_value(each) for each in value]
        case date() | time():
            return value.isoformat()
        case bytes():
            return value.hex()
        case _:
            return str(value)


def _number(spelled: str) -> int | float | str:
    """A number beyond Python's own stays a string."""
    with suppress(ValueError):
        return int(spelled)
    return float(spelled) if math.isfinite(float(spelled)) else str(spelled)


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name as the file spells it: exactly, or else in another case or with spaces around."""
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def distinct_names(names: list[str]) -> list[str]:
    """A name for each column: `column 3` for a blank heading, and `note (2)` for a repeated one."""
    distinct: dict[str, None] = {}
    uses = Counter[str]()
    for number, heading in enumerate(names, start=1):
        name = stem = heading if heading.strip() else f"column {number}"
        while name in distinct:
            uses[stem] += 1
            name = f"{stem} ({uses[stem] + 1})"
        distinct[name] = None
    return list(distinct)


def lacks(wanted: str, option: str, names: Iterable[str]) -> str:
    """The message for a column that is not there."""
    return f"no {quoted(wanted)} among {quoted(', '.join(names))}; name the column with {option}"
