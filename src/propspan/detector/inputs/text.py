"""Read a stream as text, and say what it is when it is not."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import TextIO

from propspan.detector.inputs.binary import OLD_OFFICE, ZIP
from propspan.detector.inputs.errors import UnreadableError
from propspan.detector.results import MOST_CHARACTERS

BYTE_ORDER_MARK = "\ufeff"
TOO_LONG = f"longer than the limit of {MOST_CHARACTERS:,} characters; split it"
LONGEST_ROW = 7 * MOST_CHARACTERS
"""Room for the longest article with every character as a JSON escape, and for other fields."""

SIGNATURES = {
    b"%PDF-": "a PDF file; give it the suffix .pdf, or pass --input-format pdf",
    ZIP: "a Word, Excel, OpenDocument or zip file; save it as .docx or .xlsx, or unpack it",
    OLD_OFFICE: "an old Word or Excel file; save it as .docx or .xlsx",
    b"{\\rtf": "an RTF file; save it as .docx",
}
ESCAPED_BYTE = re.compile("[\udc80-\udcff]")


def as_text(stream: io.BufferedReader, encoding: str) -> TextIO:
    """Line ends stay as they are. Bad bytes are left for `check_decoded`, to spoil only a row."""
    _check_head(stream.peek()[:1024], encoding)
    return io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")


def read_text(stream: io.BufferedReader, encoding: str) -> str:
    """All of a stream's text. A byte order mark stays, so that offsets index the decoded file."""
    with as_text(stream, encoding) as decoded:
        text = decoded.read(MOST_CHARACTERS + 1)
    check_decoded(text, encoding)
    if len(text) > MOST_CHARACTERS:
        raise UnreadableError(TOO_LONG)
    return text


def check_decoded(text: str, encoding: str) -> None:
    """Refuse text in which `as_text` met bytes that the encoding does not have."""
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
