"""CSV as spreadsheets save it: commas, semicolons or tabs, and perhaps a title above the header."""

import csv
from collections.abc import Iterator
from itertools import chain, islice

from propspan.detector.inputs.records import BadRow, Columns, InputRow, find_name, lacks
from propspan.detector.inputs.text import LONGEST_ROW, UnreadableError, check_decoded

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"
LAST_HEADER_LINE = 20


def read_table(
    lines: Iterator[str], columns: Columns, encoding: str
) -> Iterator[InputRow | BadRow]:
    csv.field_size_limit(LONGEST_ROW)
    above, first, delimiter = _find_header(lines, columns.text)
    # Strict, or a stray quote would silently swallow the rows after it.
    rows = csv.reader(chain([first], lines), delimiter=delimiter, strict=True)
    header = next(rows)
    text_name, id_name = find_name(columns.text, header), find_name(columns.id or "id", header)
    if columns.id and id_name is None:
        raise UnreadableError(lacks(columns.id, "--id-column", header))
    if text_name is None or header.count(text_name) > 1:
        raise UnreadableError(f"more than one column is named `{columns.text}`; rename one")
    while True:
        line = above + rows.line_num + 1
        try:
            cells = next(rows, None)
            if cells is None:
                return
            if not "".join(cells).strip() or cells == header:
                continue
            row = dict(zip(header, cells, strict=False))
            if text_name not in row or "".join(cells[len(header) :]).strip():
                raise UnreadableError(
                    f"{len(cells)} cells under a header of {len(header)}; "
                    f"a text with {delimiter!r} or a line break needs double quotes around it"
                )
            id, text = row.get(id_name, "").strip() if id_name else "", row[text_name]
            check_decoded(id + text, encoding)
            yield InputRow(line, id, text)
        except UnreadableError as fault:
            yield BadRow(line, str(fault))
        except csv.Error as error:
            if "field limit" in str(error):
                # What follows is the middle of that cell, and no row.
                raise UnreadableError(f"stopped at line {line}: a cell never ends") from None
            last = above + rows.line_num
            lost = f", so lines {line} to {last} are left out" if last > line else ""
            yield BadRow(line, f"a double quote is not closed, or not doubled in a cell{lost}")


def _find_header(lines: Iterator[str], text_column: str) -> tuple[int, str, str]:
    """The first line that names the text column, after how many others, and by which delimiter."""
    seen = []
    for above, line in enumerate(islice(lines, LAST_HEADER_LINE)):
        for delimiter in DELIMITERS:
            names = next(csv.reader([line], delimiter=delimiter), [])
            if find_name(text_column, names) is not None:
                # With one column, there is no telling which delimiter the cells were quoted for.
                return above, line, delimiter if len(names) > 1 else NO_DELIMITER
        seen.append(line.strip())
    if not (header := next(filter(None, seen), None)):
        raise UnreadableError("empty, without even a header")
    raise UnreadableError(lacks(text_column, "--text-column", [header]))
