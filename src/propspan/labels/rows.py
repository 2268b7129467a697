"""What all label files share: rows of fields that begin with an article id."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.faults import quoted, refuse

FEWEST_COLUMNS = 3
# Data frames write whole numbers with ".0".
WHOLE_NUMBER = re.compile(r"([0-9]{1,15})(?:\.0)?")


@dataclass(frozen=True, slots=True)
class Row[Value]:
    """A parsed row that remembers where it stood, for later messages."""

    place: str
    article: str
    value: Value


def read_fields(path: Path) -> dict[int, list[str]]:
    """Read each row's fields by line number, and skip blank rows and a header."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise UserError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    lines = enumerate(text.split("\n"), start=1)
    table = {number: fields for number, line in lines if (fields := _split(line))}
    first = min(table, default=None)
    if first is not None and _is_header(table[first]):
        del table[first]
    return table


def read_rows[Value](
    path: Path, layouts: dict[int, str], parse: Callable[..., Value]
) -> list[Row[Value]]:
    """Read and parse a file's rows, and refuse the file with all its faults if it has any."""
    rows, faults = parse_rows(path, read_fields(path), layouts, parse)
    refuse(faults)
    return rows


def parse_rows[Value](
    path: Path, table: dict[int, list[str]], layouts: dict[int, str], parse: Callable[..., Value]
) -> tuple[list[Row[Value]], list[str]]:
    """Call `parse` with the fields after each id. Its ValueError becomes that row's fault.

    `layouts` names the columns for each width allowed. A file keeps to one of them.
    """
    rows, faults = [], []
    for number, fields in table.items():
        place = f"{path}:{number}"
        try:
            _check_columns(fields, layouts)
            rows.append(Row(place, fields[0], parse(*fields[1:])))
            layouts = {len(fields): layouts[len(fields)]}
        except ValueError as fault:
            faults.append(f"{place}: {fault}")
    return rows, faults


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Write rows of tab-separated fields, in UTF-8 with line feeds."""
    text = "".join("\t".join(map(str, row)) + "\n" for row in rows)
    path.write_text(text, encoding="utf-8", newline="\n")


def whole_number(field: str, name: str) -> int:
    """Parse a field as a whole number. `name` says in the error what the field is."""
    if not (match := WHOLE_NUMBER.fullmatch(field)):
        raise ValueError(f"the {name} must be a whole number, not {quoted(field)}")
    return int(match[1])


def _split(line: str) -> list[str]:
    # Files joined with `cat` keep a byte order mark at each seam.
    line = line.removeprefix("\ufeff").rstrip()
    fields = line.split("\t")
    if len(fields) < FEWEST_COLUMNS:
        fields = line.split()
    # Spreadsheets quote the techniques that hold a comma.
    return [field.strip().strip('"') for field in fields]


def _is_header(fields: list[str]) -> bool:
    return len(fields) >= FEWEST_COLUMNS and not any(map(str.isdigit, "".join(fields)))


def _check_columns(fields: list[str], layouts: dict[int, str]) -> None:
    if len(fields) not in layouts:
        expected = " or ".join(f"`{layout}`" for layout in layouts.values())
        found = quoted(" ".join(fields))
        raise ValueError(f"expected the tab-separated columns {expected}, found {found}")
    if "" in fields:
        raise ValueError(f"column {fields.index('') + 1} is empty")
