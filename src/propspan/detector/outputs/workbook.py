"""Tables as an Excel workbook.

Every string is written as a string, so none is run as a formula or turned into a date. What passes
one of Excel's limits goes on elsewhere in the workbook: rows on a further sheet, and a long text on
the sheet "Long cells".
"""

import shutil
from collections.abc import Iterable, Sequence
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from propspan.core.errors import UserError
from propspan.detector.outputs.display import CAVEAT
from propspan.detector.outputs.escaping import encodable
from propspan.detector.outputs.recognition import GENERATOR
from propspan.detector.outputs.spool import Scalar, SpooledTable

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767
PART = LONGEST_CELL // 2
"""So many characters always fit a cell, though Excel counts an emoji as two."""
CUT = ' [... the whole text is on the sheet "Long cells"]'
WIDTHS = {"id": 24, "text": 60, "technique": 32, "meaning": 120}
MEANINGS = {
    "start, end": "Where the span lies in the article, in characters from 0, without the end.",
    "confidence": "The chance that annotators would mark much the same words, by any name.",
    "technique_confidence": "The chance that the technique is right, if the span is.",
    "quoted": "Whether the span lies in a quotation, and so is a speaker's wording.",
    "spans/...": "The article's number of spans with that technique.",
    "extracted_text": "For a web page or a document, the text in which start and end count.",
    "input_...": "A column of your own table, renamed because one of ours has its name.",
    "All": CAVEAT,
}


def write_workbook(tables: Sequence[SpooledTable], out: BinaryIO) -> None:
    """Write a sheet for each table, and one that explains the columns."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if any(len(table.columns) > MOST_COLUMNS for table in tables):
        raise UserError(f"a sheet holds {MOST_COLUMNS:,} columns; choose another format")
    with TemporaryDirectory() as scratch:
        # Built apart, so that a closed pipe or a full disk cannot fail inside the library.
        path = Path(scratch, "book.xlsx")
        book = Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        book.set_properties({"author": GENERATOR})
        long_cells = _Sheets(book, "Long cells", ["sheet", "row", "column", "part", "text"])
        for table in tables:
            _write_table(book, table, long_cells)
        about = _Sheets(book, "About", ["column", "meaning"])
        for row in MEANINGS.items():
            about.append(row)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        with path.open("rb") as whole:
            shutil.copyfileobj(whole, out)


class _Sheets:
    """Rows under one header, on as many sheets as they need."""

    def __init__(self, book: Any, title: str, header: Sequence[str]) -> None:
        self.book, self.title, self.header = book, title, header
        self.count = 0
        self.sheet: Any = None
        self.rows = MOST_ROWS

    def append(self, cells: Iterable[Scalar]) -> None:
        if self.rows == MOST_ROWS:
            self.add_sheet()
        for column, value in enumerate(cells):
            if isinstance(value, bool):
                self.sheet.write_boolean(self.rows, column, value)
            elif isinstance(value, int | float) and isfinite(value):
                self.sheet.write_number(self.rows, column, value)
            elif value is not None:
                self.sheet.write_string(self.rows, column, str(value))
        self.rows += 1

    def add_sheet(self) -> None:
        self.count += 1
        name = self.title if self.count == 1 else f"{self.title} {self.count}"
        self.sheet, self.rows = self.book.add_worksheet(name), 1
        self.sheet.freeze_panes(1, 0)
        bold = self.book.add_format({"bold": True})
        for column, heading in enumerate(self.header):
            self.sheet.set_column(column, column, WIDTHS.get(heading, min(len(heading), 40) + 4))
            self.sheet.write_string(0, column, encodable(heading), bold)


def _write_table(book: Any, table: SpooledTable, long_cells: _Sheets) -> None:
    columns = table.columns
    sheets = _Sheets(book, table.name.capitalize(), columns)
    sheets.add_sheet()
    for row in table.rows():
        long = {i: cell for i, cell in enumerate(row) if isinstance(cell, str) and _too_long(cell)}
        sheets.append(long[i][: PART // 2] + CUT if i in long else c for i, c in enumerate(row))
        for column, text in long.items():
            place = [sheets.sheet.name, sheets.rows, encodable(columns[column])]
            for part, start in enumerate(range(0, len(text), PART), start=1):
                long_cells.append([*place, part, text[start : start + PART]])


def _too_long(text: str) -> bool:
    return len(text) > PART and len(text.encode("utf-16-le")) > 2 * LONGEST_CELL
