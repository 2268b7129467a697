"""Where results go: standard output, or a file that appears only once it is whole."""

import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from propspan.core.errors import UserError


@contextmanager
def open_destination(path: Path | None, *, for_screen: bool = False) -> Iterator[TextIO]:
    """Data is UTF-8 with the writer's own line ends. A screen keeps its encoding."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
            if not for_screen:
                sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield sys.stdout
    elif path.exists() and (not path.is_file() or path.parent == Path("/dev")):
        # A pipe or a device must not be replaced. A folder fails here, with a fitting message.
        with path.open("w", encoding="utf-8", newline="") as out:
            yield out
    else:
        with _replacing(path) as out:
            yield out


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    target = path.resolve()
    draft = target.with_name(f".propspan-{os.getpid()}.part")
    try:
        out = draft.open("w", encoding="utf-8", newline="")
    except OSError as error:
        raise UserError(f"{path}: cannot write in {path.parent}: {error.strerror}") from None
    try:
        with out:
            if target.exists():
                shutil.copymode(target, draft)
            yield out
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def is_destination(path: Path, output: Path | None) -> bool:
    """Whether results go to this file: by its name, or with no name, through the shell's `>`."""
    try:
        destination = output.stat() if output else os.fstat(sys.stdout.fileno())
        return os.path.samestat(path.stat(), destination)
    except OSError:
        return False
