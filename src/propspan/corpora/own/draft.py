"""A corpus as its files have it, before any check across them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from propspan.document import Span

SPLIT_NAMES = {
    "train": "train",
    "training": "train",
    "dev": "dev",
    "val": "dev",
    "valid": "dev",
    "validation": "dev",
    "test": "test",
}


@dataclass(frozen=True)
class Mark:
    place: str
    span: Span
    quoted: str | None = None
    """The span's text, where the file repeats it."""


@dataclass
class Article:
    place: str
    id: str
    text: str
    split: str | None
    marks: list[Mark] = field(default_factory=list)


@dataclass
class Draft:
    """Faults are gathered, not raised, so that one round of edits can mend them all."""

    folder: Path
    articles: list[Article] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def files(self, *suffixes: str) -> Iterator[Path]:
        for path in sorted(self.folder.rglob("*")):
            hidden = any(part.startswith(".") for part in path.relative_to(self.folder).parts)
            if path.suffix.lower() in suffixes and path.is_file() and not hidden:
                yield path

    def text_of(self, path: Path) -> str:
        """With its byte order mark and carriage returns, which offsets may count."""
        try:
            return path.read_bytes().decode()
        except UnicodeDecodeError:
            self.faults.append(f"{path}: not UTF-8 text; save it as UTF-8")
            return path.read_bytes().decode(errors="replace")

    def lines_of(self, path: Path) -> Iterator[tuple[str, str]]:
        """Each line that is not blank, after its place."""
        for number, line in enumerate(re.split(r"\r\n?|\n", self.text_of(path)), start=1):
            if line := line.removeprefix("\ufeff").strip():
                yield f"{path}:{number}", line

    def split_of(self, path: Path) -> str | None:
        """By the first word of its top folder or file, as in train-articles/ and dev.jsonl."""
        top = path.relative_to(self.folder).parts[0]
        return SPLIT_NAMES.get(re.split(r"[-_. ]", top.lower())[0])
