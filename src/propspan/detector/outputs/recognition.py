"""Tell our own results from articles, so that a folder may hold both.

Each format is known by how it begins, or by its metadata, whatever the file is called. A file that
is wrongly taken for a result would go unread, so each mark is one that no article has.
"""

import gzip
import re
import zipfile
import zlib
from pathlib import Path

from propspan.detector.outputs.destination import is_gzipped
from propspan.detector.outputs.tables import COLUMNS

GENERATOR = "propspan"
"""Names us in the metadata of a workbook, a Parquet file, a page, a summary or a task."""
HEAD_BYTES = 65_536
LINES_CHECKED = 20

_ID = r'(?:"(?:[^"\\]|\\.)*"|[-+.\deE]+)'
_FIRST_SPAN = rf'\{{"start":\d+,"end":\d+,"text":(?:{_ID},"technique":{_ID},"confidence"|"[^"]*$)'
# These are matched with the white space taken out, since `jq` and editors change it.
JSON_STARTS = (
    rf'\[?\{{"id":{_ID},"spans":\[(?:\],"sentences":\[(?:\]|\{{"start")|{_FIRST_SPAN})',
    rf'\[\{{"predictions":\[\{{"model_version":"{GENERATOR}',
    rf'\{{"generator":"{GENERATOR}',
    r"\[\]$",
)
# A spreadsheet that saves a table again may quote the header, or use semicolons.
HEADERS = ("[,;\t]".join(f'"?{name}"?' for name in [*names][:6]) for names in COLUMNS.values())
JSON_RESULT = re.compile("|".join(JSON_STARTS))
TABLE_RESULT = re.compile(rf"(?:{'|'.join(HEADERS)})(?:[,;\t\r\n]|$)")
TERMINAL_RESULT = re.compile(r"== .*: [\d,]+ spans?(?: [^:\n]*|, [^:\n]*)? ==\r?\n")
SUMMARY_RESULT = re.compile(
    r"Spans per 1,000 words, with 95% intervals"
    r"|.*,unquoted_spans,unquoted_per_1000_words,unquoted_low,unquoted_high\r?\n"
)
LABEL_ROW = re.compile(r"\S+\t(?:(?:[^\t]+\t)?\d+\t\d+|\d+\t(?:non-)?propaganda)")
# The first release's pages have only their title to go by.
PAGE_RESULT = re.compile(
    f'<meta name="generator" content="{GENERATOR}|<title>Propaganda techniques · propspan</title>'
)


def holds_results(path: Path) -> bool:
    """Whether propspan wrote the file. One that cannot be read is left for its reader to report."""
    try:
        with (gzip.open if is_gzipped(path) else open)(path, "rb") as stream:
            head = stream.read(HEAD_BYTES)
        if head.startswith(b"PK\x03\x04"):
            return _is_our_workbook(path)
        if head.startswith(b"PAR1"):
            return _is_our_parquet(path)
    except OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error:
        return False
    text = head.decode("utf-8-sig", errors="replace")
    if text.lstrip().startswith("<"):
        return bool(PAGE_RESULT.search(text[:1024]))
    if text.lstrip().startswith(("{", "[")):
        return bool(JSON_RESULT.match("".join(text.split())))
    lines = text.splitlines()[:LINES_CHECKED]
    is_labels = bool(lines) and all(map(LABEL_ROW.fullmatch, lines))
    return is_labels or any(
        mark.match(text) for mark in (TABLE_RESULT, TERMINAL_RESULT, SUMMARY_RESULT)
    )


def _is_our_workbook(path: Path) -> bool:
    with zipfile.ZipFile(path) as archive, archive.open("docProps/core.xml") as properties:
        return f">{GENERATOR}</dc:creator>".encode() in properties.read(HEAD_BYTES)


def _is_our_parquet(path: Path) -> bool:
    try:
        from pyarrow.parquet import read_schema
    except ImportError:
        return False
    return (read_schema(path).metadata or {}).get(b"generator") == GENERATOR.encode()
