"""A table as Parquet, with one type for each column."""

from itertools import batched
from typing import BinaryIO

from propspan.core.errors import UserError
from propspan.detector.outputs.escaping import encodable
from propspan.detector.outputs.recognition import GENERATOR
from propspan.detector.outputs.spool import Scalar, SpooledTable, as_text

TYPES = {str: "string", int: "int64", float: "float64", bool: "bool"}
ROWS_IN_GROUP = {"spans": 50_000, "articles": 2_000}
"""A group is held in memory, and an article's row may hold its whole text."""


def require_pyarrow() -> None:
    """Fail before any work is done, and not when the results are to be written."""
    try:
        import pyarrow.parquet  # noqa: F401
    except ImportError:
        raise UserError(
            "writing Parquet needs pyarrow; install propspan with its `parquet` extra"
        ) from None


def write_parquet(table: SpooledTable, out: BinaryIO) -> None:
    """Write the table. A column that holds values of several kinds becomes one of strings."""
    import pyarrow as pa
    from pyarrow.parquet import ParquetWriter

    names, types = map(encodable, table.columns), list(map(table.type_of, table.columns))
    fields = [(name, TYPES[kind]) for name, kind in zip(names, types, strict=True)]
    schema, rows = pa.schema(fields, {"generator": GENERATOR}), table.rows()
    with ParquetWriter(out, schema) as writer:
        for group in batched(rows, ROWS_IN_GROUP[table.name], strict=False):
            columns = [[_cell(row[i], kind) for row in group] for i, kind in enumerate(types)]
            writer.write_batch(pa.record_batch(columns, schema))


def _cell(value: Scalar, kind: type) -> Scalar:
    return as_text(value) if kind is str and value is not None else value
