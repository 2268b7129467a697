"""Read sources one article at a time. What cannot be read is reported, and the rest go on."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from propspan.detector.inputs.binary import open_binary
from propspan.detector.inputs.cells import text_of_cell
from propspan.detector.inputs.delimited import read_delimited
from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.documents.readers import DOCUMENT_FORMATS, read_document
from propspan.detector.inputs.errors import UnreadableError
from propspan.detector.inputs.formats import SUFFIXES, format_of
from propspan.detector.inputs.json_lines import read_json
from propspan.detector.inputs.parquet import read_parquet
from propspan.detector.inputs.records import BadRow, Columns, InputRow
from propspan.detector.inputs.sources import Complain, InputFile
from propspan.detector.inputs.text import TOO_LONG, read_text
from propspan.detector.results import MOST_CHARACTERS, Article

INPUT_FORMATS = tuple(SUFFIXES)


@dataclass(frozen=True, slots=True)
class ArticleReader:
    """Turns files of any format into articles."""

    complain: Complain
    format: str | None = None
    """None goes by each file's suffix."""
    encoding: str = "UTF-8"
    columns: Columns = field(default_factory=Columns)
    keep_markup: bool = False
    """Whether Markdown files and HTML in cells are read as they stand, so offsets index them."""

    def read(self, sources: Iterable[InputFile]) -> Iterator[Article]:
        """The articles in order. A file is opened only when its turn comes."""
        for source in sources:
            try:
                with open_binary(source.path) as stream:
                    yield from self._articles(source, stream)
            except OSError as error:
                self.complain(f"{source.name}: {error.strerror}")
            except UnicodeError:
                self.complain(f"{source.name}: not {self.encoding} text; check --encoding")
            except (UnreadableError, csv.Error) as fault:
                self.complain(f"{source.name}: {fault}")

    def _articles(self, source: InputFile, stream: io.BufferedReader) -> Iterable[Article]:
        format = self.format or format_of(PurePath(source.name), stream.peek())
        if format == "text" or (format == "markdown" and self.keep_markup):
            return [Article(source.name, read_text(stream, self.encoding))]
        if format in DOCUMENT_FORMATS:
            return [self._document(source, read_document(format, stream, self.encoding))]
        return self._table(source, self._rows(format, stream))

    def _document(self, source: InputFile, found: Extract) -> Article:
        if len(found.text) > MOST_CHARACTERS:
            raise UnreadableError(TOO_LONG)
        if found.missing:
            self.complain(f"{source.name}: {found.missing}")
        return Article(source.name, found.text, found.fields, converted=True)

    def _rows(self, format: str, stream: io.BufferedReader) -> Iterator[InputRow | BadRow]:
        if format == "excel":
            from propspan.detector.inputs.workbook import read_workbook

            return read_workbook(stream, self.columns)
        if format == "parquet":
            return read_parquet(stream, self.columns)
        if format in ("json", "jsonl"):
            return read_json(stream, self.columns, self.encoding)
        return read_delimited(stream, self.columns, self.encoding, quoting=format != "plain-tsv")

    def _table(self, source: InputFile, rows: Iterable[InputRow | BadRow]) -> Iterator[Article]:
        for row in rows:
            place = f"{source.name}:{row.place}" if row.place else source.name
            try:
                yield self._article(place, row)
            except UnreadableError as fault:
                self.complain(f"{place}: {fault}")

    def _article(self, place: str, row: InputRow | BadRow) -> Article:
        if isinstance(row, BadRow):
            raise UnreadableError(row.cause)
        if len(row.text) > MOST_CHARACTERS:
            raise UnreadableError(TOO_LONG)
        text = row.text if self.keep_markup else text_of_cell(row.text)
        return Article(row.id or place, text, row.fields, converted=text != row.text)
