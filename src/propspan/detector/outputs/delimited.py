"""A table as CSV or TSV, in which no cell can turn into a formula."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TextIO

from propspan.detector.outputs.escaping import for_spreadsheet
from propspan.detector.outputs.spool import Scalar, SpooledTable, as_text

NUMBER = re.compile(r"-[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?")
"""A negative one starts like a formula, but an apostrophe would spoil the user's column."""


def write_delimited(table: SpooledTable, delimiter: str, out: TextIO) -> None:
    """Write the header and the rows, quoted as in RFC 4180."""
    # The csv module cannot be told to quote more than its own delimiter. A spreadsheet may split
    # at the others too, and would then run a formula that follows one.
    needs_quotes = re.compile(rf'[{delimiter};\t"\r\n]|,\s*[=+@-]')
    rows: Iterable[Sequence[Scalar]] = chain([table.columns], table.rows())
    for row in rows:
        cells = (
            '"' + cell.replace('"', '""') + '"' if needs_quotes.search(cell) else cell
            for cell in map(_cell, row)
        )
        out.write(delimiter.join(cells) + "\r\n")


def _cell(value: Scalar) -> str:
    if value is None:
        return ""
    text = as_text(value)
    return text if NUMBER.fullmatch(text) else for_spreadsheet(text)
