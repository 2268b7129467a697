"""Open a source as text, and say what it is when it is not."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from propspan.detector.inputs.sources import InputFile
from propspan.detector.results import MOST_CHARACTERS

BYTE_ORDER_MARK = "\ufeff"
TOO_LONG = f"longer than the limit of {MOST_CHARACTERS:,} characters; split it"
LONGEST_ROW = 7 * MOST_CHARACTERS
"""Room for the longest article with every character as a JSON escape, and for other fields."""

SIGNATURES = {
    b"%PDF-": "a PDF file; save its text as a .txt file",
    b"PK\x03\x04": "a Word, Excel or zip file; save it as plain text or CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file; save it as plain text or CSV",
    b"{\\rtf": "an RTF file; save it as plain text",
    b"\x1f\x8b": "a gzip file; unpack it",
}
ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


class UnreadableError(Exception):
    """Why a file or a row gives no article. Whoever catches it knows the place."""


@contextmanager
def open_text(source: InputFile, encoding: str) -> Iterator[TextIO]:
    """Line ends stay as they are. Bad bytes are left for `check_decoded`, to spoil only a row."""
    raw = source.path.open("rb", buffering=0) if source.path else sys.stdin.buffer
    with io.BufferedReader(raw) as binary:  # type: ignore[type-var]
        _check_head(binary.peek()[:1024], encoding)
        with io.TextIOWrapper(binary, encoding, errors="surrogateescape", newline="") as stream:
            yield stream


def check_decoded(text: str, encoding: str) -> None:
    if found := ESCAPED_BYTE.search(text):
        raise UnreadableError(
            f"not {encoding} text (byte {ord(found[0]) - 0xDC00:#x}); save it as UTF-8, "
            "or name its encoding, as in --encoding cp1252"
        )


def bounded_lines(stream: TextIO) -> Iterator[str]:
    """Lines without a byte order mark. One that is too long ends the file, unread."""
    for number, line in enumerate(iter(lambda: stream.readline(LONGEST_ROW), ""), start=1):
        if len(line) == LONGEST_ROW:
            raise UnreadableError(f"stopped at line {number}, which is {TOO_LONG}")
        yield line.removeprefix(BYTE_ORDER_MARK) if number == 1 else line


def _check_head(head: bytes, encoding: str) -> None:
    for signature, cause in SIGNATURES.items():
        if head.startswith(signature):
            raise UnreadableError(cause)
    if codecs.lookup(encoding).name.startswith(("utf-16", "utf-32")):
        return
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UnreadableError("UTF-16 text; pass --encoding utf-16, or save it as UTF-8")
    # A stray NUL is a control character like any other.
    if head.count(0) > max(2, len(head) // 50):
        raise UnreadableError(
            "not text, but binary data or UTF-16; save it as UTF-8, or pass --encoding utf-16-le"
        )
