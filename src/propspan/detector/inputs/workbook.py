"""Excel and OpenDocument workbooks. A formula counts as the value that was saved with it."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum

from propspan.core.faults import quoted
from propspan.detector.inputs.binary import OLD_OFFICE, ZIP, open_archive, read_whole
from propspan.detector.inputs.errors import UnreadableError, parsing
from propspan.detector.inputs.header import LAST_HEADER_ROW, Header, is_header
from propspan.detector.inputs.records import (
    BadRow,
    Columns,
    InputRow,
    find_name,
    json_value,
    lacks,
    row_from,
)

NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
LARGEST_EXACT = 2**53


def read_workbook(stream: io.BufferedReader, columns: Columns) -> Iterator[InputRow | BadRow]:
    """The rows of every sheet, hidden ones too, or of the one that the user named."""
    whole = read_whole(stream)
    with parsing("a workbook"):
        if whole.read(len(ZIP)) == ZIP and _has_bare_formulas(open_archive(whole)):
            yield BadRow(
                "",
                "its formulas were never calculated, so their values are missing; "
                "open it in a spreadsheet program and save it",
            )
        workbook = _open(whole)
        sheets = [s.name for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        for name in _chosen(sheets, columns.sheet):
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.start is None:
                continue
            rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
            try:
                for row in _read_sheet(name, rows, columns):
                    if len(sheets) > 1 and isinstance(row, InputRow):
                        row.fields.setdefault("sheet", name)
                    yield row
            except UnreadableError as fault:
                yield BadRow(
                    name, f"{fault}, or a sheet with --sheet" if sheets[1:] else str(fault)
                )


def _open(whole: io.BytesIO) -> CalamineWorkbook:
    whole.seek(0)
    try:
        return CalamineWorkbook.from_filelike(whole)
    except CalamineError:
        if whole.getvalue().startswith(OLD_OFFICE):
            cause = "encrypted, or no workbook; save it as .xlsx without a password"
            raise UnreadableError(cause) from None
        raise


def _has_bare_formulas(archive: zipfile.ZipFile) -> bool:
    """Libraries such as pandas' write formulas without values, and ask Excel to calculate them."""
    names = archive.namelist()
    return (
        "xl/workbook.xml" in names
        and bool(NEVER_CALCULATED.search(archive.read("xl/workbook.xml")))
        and any(FORMULA.search(archive.read(n)) for n in names if n.startswith("xl/worksheets/"))
    )


def _chosen(sheets: list[str], wanted: str | None) -> list[str]:
    if wanted is None:
        return sheets
    if name := find_name(wanted, sheets):
        return [name]
    raise UnreadableError(f"no sheet {quoted(wanted)} among {quoted(', '.join(sheets))}")


def _read_sheet(
    name: str, rows: Iterator[list[Any]], columns: Columns
) -> Iterator[InputRow | BadRow]:
    filled = ((n, row) for n, row in enumerate(rows, start=1) if not _is_blank(row))
    header = _find_header((row for _, row in filled), columns)
    for number, row in filled:
        if list(map(_shown, row)) == header.cells:
            continue
        record, place = header.record(row), f"{name}:{number}"
        text = record[header.text]
        if text is None or isinstance(text, CellError):
            yield BadRow(place, f"`{header.text}` is {_shown(text) or 'empty'}")
        else:
            values = {key: _value(cell) for key, cell in record.items()}
            yield row_from(place, values | {header.text: _shown(text)}, header.text, header.id)


def _find_header(rows: Iterator[list[Any]], columns: Columns) -> Header:
    seen: list[list[str]] = []
    for row in islice(rows, LAST_HEADER_ROW):
        cells = list(map(_shown, row))
        if is_header(cells, seen[-1] if seen else [], columns.text):
            return Header(cells, columns)
        seen.append(cells)
    names = filter(None, seen[0] if seen else [])
    raise UnreadableError(lacks(columns.text, "--text-column", names))


def _is_blank(row: list[Any]) -> bool:
    return row.count(None) == len(row) or not "".join(map(_shown, row)).strip()


def _value(cell: Any) -> Any:
    """A workbook stores every number as a float, also an id or a count."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= LARGEST_EXACT:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else json_value(cell)


def _shown(cell: Any) -> str:
    return "" if cell is None else str(_value(cell))
