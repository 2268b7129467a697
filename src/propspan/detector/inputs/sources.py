"""Turn the names on a command line into the files to read."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.faults import refuse

Complain = Callable[[str], None]
"""Hears of a file or a row that is left out, while the rest go on."""

STANDARD_INPUT = "-"
TEXT_SUFFIXES = (".txt", ".text", ".md")
ROW_FORMATS = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".csv": "csv",
    ".tsv": "csv",
}
# Not .json or .tsv, which beside articles are mostly metadata and labels. Office files are taken
# because they do hold articles: the user should hear that these were not read, and why.
READ_IN_FOLDERS = {*TEXT_SUFFIXES, "", ".jsonl", ".ndjson", ".csv"}
READ_IN_FOLDERS |= {".pdf", ".doc", ".docx", ".odt", ".rtf"}


@dataclass(frozen=True, slots=True)
class InputFile:
    path: Path | None
    """None for standard input."""
    named: bool = True
    """Whether the user named it, or only its folder."""

    @property
    def name(self) -> str:
        return self.path.as_posix() if self.path else "stdin"

    @property
    def format(self) -> str:
        return ROW_FORMATS.get(self.path.suffix.lower(), "text") if self.path else "text"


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
                if path.suffix.lower() in READ_IN_FOLDERS and (path.is_file() or not path.exists()):
                    sources.setdefault(os.path.realpath(path), InputFile(path, named=False))
                else:
                    others.append(path)
    if not sources:
        raise UserError(f"{', '.join(names)}: holds no .txt, .md, .jsonl or .csv files")
    return list(sources.values()), others


def _walk(folder: Path, visited: set[Path], complain: Complain) -> Iterator[Path]:
    # A link may lead back to a folder above.
    if folder.resolve() in visited:
        return
    visited.add(folder.resolve())
    try:
        paths = {path: path.is_dir() for path in sorted(folder.iterdir()) if path.name[0] != "."}
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}")
        return
    for path, is_folder in paths.items():
        yield from _walk(path, visited, complain) if is_folder else [path]
