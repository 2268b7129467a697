"""Open a source as bytes, and bound what is held in memory or unpacked."""

import gzip
import io
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from propspan.detector.inputs.errors import UnreadableError

MEGABYTE = 1_000_000
MOST_BYTES = 500 * MEGABYTE
"""For a file that is read whole, and for what it unpacks to."""
MOST_MARKUP = 50 * MEGABYTE
"""For HTML and Word's XML, whose trees take many times their size in memory."""

GZIP = b"\x1f\x8b"
ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""Starts .doc and .xls files, and newer Office files that have a password."""


@contextmanager
def open_binary(path: Path | None) -> Iterator[io.BufferedReader]:
    """The bytes of a file, or of standard input for None, unpacked as they come if gzipped."""
    raw: Any = path.open("rb", buffering=0) if path else sys.stdin.buffer
    with io.BufferedReader(raw) as stream:
        if not stream.peek().startswith(GZIP):
            yield stream
            return
        try:
            raw = gzip.GzipFile(fileobj=stream)
            with io.BufferedReader(raw) as unpacked:
                yield unpacked
        except EOFError, zlib.error, gzip.BadGzipFile:
            raise UnreadableError("the gzip file is damaged or cut short") from None


def read_whole(stream: io.BufferedReader, limit: int = MOST_BYTES) -> io.BytesIO:
    """All of a stream, for libraries that jump about in it. Reading stops at the limit."""
    whole = io.BytesIO()
    while chunk := stream.read(MEGABYTE):
        whole.write(chunk)
        check_size(whole.tell(), limit)
    whole.seek(0)
    return whole


def open_archive(whole: io.BytesIO) -> zipfile.ZipFile:
    """The zip archive inside an Office file, once it is known to unpack within the limit."""
    archive = zipfile.ZipFile(whole)
    check_size(sum(member.file_size for member in archive.infolist()), MOST_BYTES)
    # A member that holds more than it declares fails its checksum.
    if damaged := archive.testzip():
        raise zipfile.BadZipFile(f"bad checksum of {damaged}")
    return archive


def check_size(size: int, limit: int) -> None:
    """Refuse content of more bytes than the limit."""
    if size > limit:
        raise UnreadableError(
            f"holds or unpacks to more than the limit of {limit // MEGABYTE} MB; split it"
        )
