"""The header of a CSV file or a sheet, which may stand below a title."""

from collections.abc import Sequence
from typing import Any

from propspan.detector.inputs.records import Columns, distinct_names, find_name

LAST_HEADER_ROW = 20
LONGEST_HEADING = 60


def is_header(cells: list[str], above: list[str], text_column: str) -> bool:
    """Whether a row names the text column, and is no row of data that has that word in a cell."""
    if find_name(text_column, cells) is None:
        return False
    filled = [cell.strip() for cell in cells if cell.strip()]
    is_in_table = sum(bool(cell.strip()) for cell in above) >= len(filled)
    has_data = any(cell.isdecimal() or len(cell) > LONGEST_HEADING for cell in filled)
    return not (is_in_table and has_data)


class Header:
    """Names the cells of the rows below it."""

    def __init__(self, cells: list[str], columns: Columns):
        self.cells = cells
        headings = [cell.strip() for cell in cells]
        self.names = distinct_names(headings)
        self.text, self.id = columns.among(headings)

    def record(self, row: Sequence[Any]) -> dict[str, Any]:
        """A row's cells by name. A column without a heading counts only where it has a value."""
        return {
            name: cell
            for name, heading, cell in zip(self.names, self.cells, row, strict=False)
            if heading.strip() or cell not in ("", None)
        }
