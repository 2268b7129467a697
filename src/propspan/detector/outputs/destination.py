"""Where results go: standard output, or a file that appears only once it is whole."""

import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO, cast

from propspan.core.errors import UserError

ANYONE_WRITES = 0o222


@contextmanager
def open_binary_destination(path: Path | None) -> Iterator[BinaryIO]:
    """Open the file, or standard output for None. After an error, the file is as it was before."""
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
    elif path.exists() and (not path.is_file() or path.parent == Path("/dev")):
        # A pipe or a device must not be replaced. A folder fails here, with a fitting message.
        with path.open("wb") as out:
            yield out
    else:
        with _replacing(path) as out:
            if is_gzipped(path):
                # The header would otherwise hold the draft's name and the time.
                with gzip.GzipFile("", "wb", fileobj=out, mtime=0) as packed:
                    yield cast(BinaryIO, packed)
            else:
                yield out


@contextmanager
def open_destination(path: Path | None, *, for_screen: bool = False) -> Iterator[TextIO]:
    """The same for text: UTF-8 with the writer's own line ends, but a screen keeps its encoding."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
            if not for_screen:
                sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
    else:
        with (
            open_binary_destination(path) as binary,
            io.TextIOWrapper(binary, "utf-8", newline="") as out,
        ):
            yield out


def is_gzipped(path: Path) -> bool:
    """Whether the file's name says that it is compressed."""
    return path.suffix.lower() == ".gz"


def is_destination(path: Path, output: Path | None) -> bool:
    """Whether results go to this file: by its name, or with no name, through the shell's `>`."""
    try:
        destination = output.stat() if output else os.fstat(sys.stdout.fileno())
        return os.path.samestat(path.stat(), destination)
    except OSError:
        return False


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a hidden draft beside the file, and rename it at the end."""
    target = path.resolve()
    # Renaming needs only the folder's permission, so the file's own is checked here.
    if target.exists() and not (
        target.stat().st_mode & ANYONE_WRITES and os.access(target, os.W_OK)
    ):
        raise UserError(f"{path} is read-only; choose another -o, or allow writing to it")
    draft = target.with_name(f".propspan-{os.getpid()}.part")
    try:
        with _create(draft, path) as out:
            if target.exists():
                shutil.copymode(target, draft)
            yield out
        draft.replace(target)
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _create(draft: Path, path: Path) -> BinaryIO:
    try:
        return draft.open("wb")
    except OSError as error:
        raise UserError(f"{path}: cannot write in {path.parent}: {error.strerror}") from None
