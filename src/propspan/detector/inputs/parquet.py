"""Parquet files, a few rows at a time."""

import gzip
import io
from collections.abc import Iterator
from itertools import count

from propspan.detector.inputs.binary import read_whole
from propspan.detector.inputs.errors import UnreadableError, parsing
from propspan.detector.inputs.records import BadRow, Columns, InputRow, distinct_names, row_from
from propspan.detector.inputs.text import LONGEST_ROW, TOO_LONG

ROWS_AT_ONCE = 64


def read_parquet(stream: io.BufferedReader, columns: Columns) -> Iterator[InputRow | BadRow]:
    """The rows of a Parquet file, numbered from 1."""
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise UnreadableError(
            "reading Parquet needs pyarrow; install propspan with its `parquet` extra"
        ) from None
    # Parquet is read from its end, which a pipe or a gzip stream reaches only by being read.
    on_disk = stream.seekable() and not isinstance(stream.raw, gzip.GzipFile)
    source = stream if on_disk else read_whole(stream)
    with parsing("a Parquet file"):
        table = ParquetFile(source, buffer_size=2**20)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        if any(group.total_byte_size > LONGEST_ROW * max(group.num_rows, 1) for group in groups):
            raise UnreadableError(f"unpacks to rows that are {TOO_LONG}")
        text, id = columns.among(table.schema_arrow.names)
        names, numbers = distinct_names(table.schema_arrow.names), count(1)
        for batch in table.iter_batches(ROWS_AT_ONCE, use_threads=False):
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                yield row_from(str(next(numbers)), dict(zip(names, cells, strict=True)), text, id)
