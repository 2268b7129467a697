"""Read sources one article at a time. What cannot be read is reported, and the rest go on."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from propspan.detector.inputs.json_lines import read_json_lines
from propspan.detector.inputs.records import BadRow, Columns
from propspan.detector.inputs.sources import Complain, InputFile
from propspan.detector.inputs.table import read_table
from propspan.detector.inputs.text import (
    TOO_LONG,
    UnreadableError,
    bounded_lines,
    check_decoded,
    open_text,
)
from propspan.detector.results import MOST_CHARACTERS, Article

ROW_READERS = {"jsonl": read_json_lines, "csv": read_table}
INPUT_FORMATS = ("text", *ROW_READERS)


@dataclass(frozen=True, slots=True)
class ArticleReader:
    complain: Complain
    format: str | None = None
    """None goes by each file's suffix."""
    encoding: str = "UTF-8"
    columns: Columns = field(default_factory=Columns)

    def read(self, sources: Iterable[InputFile]) -> Iterator[Article]:
        for source in sources:
            format = self.format or source.format
            try:
                if format in ROW_READERS:
                    yield from self._rows(source, format)
                else:
                    yield self._whole(source)
            except OSError as error:
                self.complain(f"{source.name}: {error.strerror}")
            except UnicodeError:
                self.complain(f"{source.name}: not {self.encoding} text; check --encoding")
            except (UnreadableError, csv.Error) as fault:
                self.complain(f"{source.name}: {fault}")

    def _whole(self, source: InputFile) -> Article:
        # A byte order mark stays, so that offsets index `path.read_bytes().decode()`.
        with open_text(source, self.encoding) as stream:
            text = stream.read(MOST_CHARACTERS + 1)
        check_decoded(text, self.encoding)
        if len(text) > MOST_CHARACTERS:
            raise UnreadableError(TOO_LONG)
        return Article(source.name, text)

    def _rows(self, source: InputFile, format: str) -> Iterator[Article]:
        with open_text(source, self.encoding) as stream:
            for row in ROW_READERS[format](bounded_lines(stream), self.columns, self.encoding):
                place = f"{source.name}:{row.line}"
                if isinstance(row, BadRow):
                    self.complain(f"{place}: {row.cause}")
                elif len(row.text) > MOST_CHARACTERS:
                    self.complain(f"{place}: {TOO_LONG}")
                else:
                    yield Article(row.id or place, row.text)
