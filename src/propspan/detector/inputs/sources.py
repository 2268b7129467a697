"""Turn the names on a command line into the files to read."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from propspan.core.faults import refuse
from propspan.detector.inputs.formats import FORMAT_OF_SUFFIX, SUFFIXES, suffix_of

Complain = Callable[[str], None]
"""Hears of a file or a row that is left out, while the rest go on."""

STANDARD_INPUT = "-"
UNREAD_DOCUMENTS = (".doc", ".odt", ".rtf")
"""They are taken from folders, so that the user hears that they were not read, and why."""
READ_IN_FOLDERS = {*FORMAT_OF_SUFFIX, *UNREAD_DOCUMENTS, ""}


@dataclass(frozen=True, slots=True)
class InputFile:
    """A file to read articles from."""

    path: Path | None
    """None for standard input."""
    named: bool = True
    """Whether the user named it, or only its folder."""

    @property
    def name(self) -> str:
        """What ids and messages call it."""
        return self.path.as_posix() if self.path else "stdin"


def find_sources(names: Sequence[str], complain: Complain) -> tuple[list[InputFile], list[Path]]:
    """The files to read, each once, and the files of other kinds that the folders hold."""
    refuse(
        f"{name}: no such file or folder"
        for name in names
        if name != STANDARD_INPUT and not (name and Path(name).exists())
    )
    sources: dict[str | None, InputFile] = {}
    others = []
    for name in names:
        if name == STANDARD_INPUT:
            sources[None] = InputFile(None)
        elif not Path(name).is_dir():
            sources[os.path.realpath(name)] = InputFile(Path(name))
        else:
            for path in _walk(Path(name), set(), complain):
                # Reading a pipe would wait for ever. A broken link is kept, to be reported.
                if suffix_of(path) in READ_IN_FOLDERS and (path.is_file() or not path.exists()):
                    sources.setdefault(os.path.realpath(path), InputFile(path, named=False))
                else:
                    others.append(path)
    return list(sources.values()), others


def _walk(folder: Path, visited: set[Path], complain: Complain) -> Iterator[Path]:
    # A link may lead back to a folder above.
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    try:
        # Office keeps a lock file named ~$... beside each document that is open.
        shown = (path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
        paths = {path: path.is_dir() for path in sorted(shown)}
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}")
        return
    # A browser puts a saved page's frames, scripts and pictures in a folder beside it.
    of_pages = {f"{path.stem}_files" for path in paths if suffix_of(path) in SUFFIXES["html"]}
    for path, is_folder in paths.items():
        if not is_folder:
            yield path
        elif path.name not in of_pages:
            yield from _walk(path, visited, complain)
