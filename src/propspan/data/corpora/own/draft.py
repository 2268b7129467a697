"""A corpus as its files have it, before any check across them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from propspan.core.document import Span

SPLIT = re.compile(
    r"(?<![a-z])(?:(?P<train>train|training)|(?P<dev>dev|val|valid|validation)|(?P<test>test))"
    r"(?:set|data)?(?![a-z])"
)


def split_named_in(name: str) -> str | None:
    """As in train-articles, news_dev and testset."""
    return match.lastgroup if (match := SPLIT.search(name.lower())) else None


@dataclass(frozen=True)
class Mark:
    place: str
    span: Span
    quoted: str | None = None
    """The span's text, where the file repeats it."""
    fragments: tuple[Span, ...] = ()
    """All the parts that the quoted text is of, if it has several."""


@dataclass
class DraftArticle:
    place: str
    id: str
    text: str
    split: str | None
    marks: list[Mark] = field(default_factory=list)


@dataclass
class Draft:
    """Faults are gathered, not raised, so that one round of edits can mend them all."""

    folder: Path
    articles: list[DraftArticle] = field(default_factory=list)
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
        return split_named_in(path.relative_to(self.folder).as_posix())
