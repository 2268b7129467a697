"""CSV as spreadsheets save it: commas, semicolons or tabs, and perhaps a title above the header."""

import csv
import io
from collections.abc import Iterator
from itertools import chain, islice

from propspan.detector.inputs.errors import UnreadableError
from propspan.detector.inputs.header import LAST_HEADER_ROW, Header, is_header
from propspan.detector.inputs.records import BadRow, Columns, InputRow, lacks, row_from
from propspan.detector.inputs.text import LONGEST_ROW, as_text, bounded_lines, check_decoded

DELIMITERS = ",;\t|"
NO_DELIMITER = "\x1f"
UNQUOTED_HINT = "; if the file quotes no cells, pass --input-format plain-tsv"


def read_delimited(
    stream: io.BufferedReader, columns: Columns, encoding: str, quoting: bool = True
) -> Iterator[InputRow | BadRow]:
    """The rows of a CSV file. Without `quoting`, it has tabs, and a quotation mark is only text."""
    csv.field_size_limit(LONGEST_ROW)
    lines = bounded_lines(as_text(stream, encoding))
    above, first, delimiter = _find_header(lines, columns.text, DELIMITERS if quoting else "\t")
    check_decoded(first, encoding)
    rows = csv.reader(
        chain([first], lines),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoting else csv.QUOTE_NONE,
        skipinitialspace=first.count(f"{delimiter} ") == first.count(delimiter) > 0,
        strict=True,  # Or a stray quote would silently swallow the rows after it.
    )
    header = Header(next(rows), columns)
    while True:
        line = above + rows.line_num + 1
        try:
            cells = next(rows, None)
            if cells is None:
                return
            # Files joined with `cat` repeat their header.
            if "".join(cells).strip() and cells != header.cells:
                check_decoded("".join(cells), encoding)
                yield _row(str(line), cells, header, delimiter)
        except UnreadableError as fault:
            yield BadRow(str(line), str(fault))
        except csv.Error as error:
            if "field limit" in str(error):
                # What follows is the middle of that cell, and no row.
                raise UnreadableError(f"stopped at line {line}: a cell never ends") from None
            last = above + rows.line_num
            cause = "a double quote is not closed, or not doubled in a cell"
            lost = f", so lines {line} to {last} are left out" if last > line else ""
            yield BadRow(str(line), cause + lost + (UNQUOTED_HINT if delimiter == "\t" else ""))


def _row(place: str, cells: list[str], header: Header, delimiter: str) -> InputRow | BadRow:
    record, width = header.record(cells), len(header.cells)
    if header.text not in record or "".join(cells[width:]).strip():
        raise UnreadableError(
            f"{len(cells)} cells under a header of {width}; "
            f"a text with {delimiter!r} or a line break needs double quotes around it"
        )
    if delimiter == "\t" and (count := _rows_within(cells, width)) > 1:
        raise UnreadableError(
            f"double quotes make one row of {count} lines that look like rows, so they are "
            f"left out{UNQUOTED_HINT}, and otherwise save it with commas"
        )
    if header.id in record:
        record[header.id] = record[header.id].strip()
    return row_from(place, record, header.text, header.id)


def _rows_within(cells: list[str], width: int) -> int:
    """How many rows these cells would be if quotation marks were only text.

    Many programs write tabs and quote nothing. A text that starts with a quotation mark then
    swallows the rows up to one that ends with another.
    """
    lines = [line for line in "\t".join(cells).replace("\r", "\n").split("\n") if line]
    like_rows = sum(line.count("\t") == width - 1 for line in lines)
    return len(lines) if like_rows > len(lines) / 2 else 1


def _find_header(lines: Iterator[str], text_column: str, delimiters: str) -> tuple[int, str, str]:
    """The first line that names the text column, after how many others, and by which delimiter."""
    seen: list[str] = []
    for line in islice(lines, LAST_HEADER_ROW):
        for delimiter in delimiters:
            above, cells = (
                next(csv.reader([each], delimiter=delimiter), [])
                for each in (seen[-1] if seen else "", line)
            )
            if is_header(cells, above, text_column):
                # With one column, there is no telling which delimiter the cells were quoted for.
                return len(seen), line, delimiter if len(cells) > 1 else NO_DELIMITER
        seen.append(line.strip())
    if not (header := next(filter(None, seen), None)):
        raise UnreadableError("empty, without even a header")
    raise UnreadableError(lacks(text_column, "--text-column", [header]))
