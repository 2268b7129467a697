"""Span files: `id start end`, or `id technique start end`."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from propspan.core.document import Span
from propspan.core.techniques import NLP4IF, SEMEVAL
from propspan.labels.rows import Row, read_rows, whole_number, write_rows

LAYOUTS = {3: "id start end", 4: "id technique start end"}
NO_TECHNIQUE = "?"
KNOWN_TECHNIQUES = {name.casefold(): name for name in SEMEVAL + NLP4IF}


def read_spans(path: Path) -> dict[str, list[Span]]:
    """Read each article's spans, in the file's order. A template's `?` gives no technique."""
    return spans_by_article(read_span_rows(path))


def read_span_rows(path: Path) -> list[Row[Span]]:
    """Read each row as a span."""
    return read_rows(path, LAYOUTS, parse_span)


def spans_by_article(rows: Iterable[Row[Span]]) -> dict[str, list[Span]]:
    """Group the rows' spans by article, and keep their order."""
    spans: dict[str, list[Span]] = {}
    for row in rows:
        spans.setdefault(row.article, []).append(row.value)
    return spans


def write_spans(path: Path, spans: Mapping[str, Iterable[Span]], *, techniques: bool) -> None:
    """Write each article's spans, with or without the column of techniques."""

    def fields(article: str, span: Span) -> tuple[object, ...]:
        technique = [span.technique or NO_TECHNIQUE] if techniques else []
        return article, *technique, span.start, span.end

    write_rows(path, (fields(article, span) for article in spans for span in spans[article]))


def parse_span(*fields: str) -> Span:
    """Make a span from the fields after a row's id. Known techniques may be in any letter case."""
    start, end = whole_number(fields[-2], "start"), whole_number(fields[-1], "end")
    if end <= start:
        raise ValueError(f"the end ({end}) must be greater than the start ({start})")
    if len(fields) == 2 or fields[0] == NO_TECHNIQUE:
        return Span(start, end)
    return Span(start, end, KNOWN_TECHNIQUES.get(fields[0].casefold(), fields[0]))
