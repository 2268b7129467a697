"""Hold a table's rows until its columns are known.

A header comes first, but the last article may bring a field that no other had. So the rows wait in
a temporary file, and memory does not grow with their number.
"""

import json
import pickle
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from propspan.detector.outputs.escaping import encodable
from propspan.detector.outputs.tables import COLUMNS, TECHNIQUE_COUNT, article_row, span_rows
from propspan.detector.results import Detection

Scalar = str | int | float | bool | None

BYTES_IN_MEMORY = 16_000_000
LARGEST_EXACT = 10**15 - 1
"""Spreadsheets keep 15 digits. A longer whole number is an id, and is written as text."""


class SpooledTable:
    """The rows for spans or for articles, and the types that each column has held."""

    def __init__(self, name: str, techniques: Sequence[str], file: IO[bytes]) -> None:
        self.name = name
        self._techniques = techniques
        self._file = file
        self._batches = 0
        self._types: dict[str, set[type]] = {column: set() for column in COLUMNS[name]}

    def add(self, detection: Detection) -> None:
        """Store an article's rows."""
        if self.name == "spans":
            rows = span_rows(detection)
        else:
            rows = [article_row(detection, self._techniques)]
        cells = [{column: _scalar(value) for column, value in row.items()} for row in rows]
        for row in cells:
            for column, value in row.items():
                self._types.setdefault(column, set()).add(type(value))
        pickle.dump(cells, self._file)
        self._batches += 1

    @property
    def columns(self) -> list[str]:
        """Our columns, the techniques' counts, and then the fields in the order that they came."""
        ours = COLUMNS[self.name]
        return sorted(
            self._types, key=lambda name: (name not in ours, not name.startswith(TECHNIQUE_COUNT))
        )

    def type_of(self, column: str) -> type:
        """The one type that can hold all of a column's values."""
        types = self._types[column] - {type(None)} or {COLUMNS[self.name].get(column, str)}
        if types == {int, float}:
            return float
        return types.pop() if len(types) == 1 else str

    def rows(self) -> Iterator[list[Scalar]]:
        """Each row's cells, in the order of `columns`."""
        blank = {name: 0 if name.startswith(TECHNIQUE_COUNT) else None for name in self.columns}
        self._file.seek(0)
        for _ in range(self._batches):
            for row in pickle.load(self._file):
                yield list((blank | row).values())


@contextmanager
def spooled_tables(
    detections: Iterable[Detection], techniques: Sequence[str], names: Iterable[str]
) -> Iterator[list[SpooledTable]]:
    """The named tables of `COLUMNS`, filled in one pass over the detections."""
    with ExitStack() as files:
        tables = [
            SpooledTable(
                name, techniques, files.enter_context(SpooledTemporaryFile(BYTES_IN_MEMORY))
            )
            for name in names
        ]
        for detection in detections:
            for table in tables:
                table.add(detection)
        yield tables


def as_text(value: object) -> str:
    """A string as it is, and any other value as JSON spells it."""
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)


def _scalar(value: object) -> Scalar:
    if value is None or isinstance(value, float):
        return value
    if isinstance(value, int) and abs(value) <= LARGEST_EXACT:
        return value
    return encodable(as_text(value))
