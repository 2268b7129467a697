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
    """The split that a name holds as a word, as in train-articles, news_dev and testset."""
    return match.lastgroup if (match := SPLIT.search(name.lower())) else None


@dataclass(frozen=True)
class Mark:
    """A span, and the place in the files that gives it."""

    place: str
    span: Span
    quoted: str | None = None
    """The span's text, where the file repeats it."""
    fragments: tuple[Span, ...] = ()
    """All the parts that the quoted text is of, if it has several."""


@dataclass
class DraftArticle:
    """An article whose text and offsets have yet to be checked against each other."""

    place: str
    id: str
    text: str
    split: str | None
    marks: list[Mark] = field(default_factory=list)
    has_sentence_lines: bool = False
    """Whether each line is a sentence, so that the text needs no splitting."""


@dataclass
class Draft:
    """What the readers have found so far.

    Faults are gathered, not raised, so that one round of edits can mend them all.
    """

    folder: Path
    articles: list[DraftArticle] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What the user should know of the reading, though nothing has to be mended."""

    def files(self, *suffixes: str) -> Iterator[Path]:
        """The files with these suffixes, in order, but for hidden ones and read-me files."""
        for path in sorted(self.folder.rglob("*")):
            hidden = any(part.startswith(".") for part in path.relative_to(self.folder).parts)
            is_about = path.name.lower() in ("readme.txt", "license.txt", "licence.txt")
            if path.suffix.lower() in suffixes and path.is_file() and not (hidden or is_about):
                yield path

    def text_of(self, path: Path) -> str:
        """A file's text, with the byte order mark and carriage returns that offsets may count."""
        try:
            return path.read_bytes().decode()
        except UnicodeDecodeError:
            self.faults.append(f"{path}: not UTF-8 text; save it as UTF-8")
            return path.read_bytes().decode(errors="replace")

    def lines_of(self, path: Path, blank: bool = False) -> Iterator[tuple[str, str]]:
        """The place and the stripped text of each line, and of blank ones only if asked."""
        for number, line in enumerate(re.split(r"\r\n?|\n", self.text_of(path)), start=1):
            if (line := line.removeprefix("\ufeff").strip()) or blank:
                yield f"{path}:{number}", line

    def split_of(self, path: Path) -> str | None:
        """The split that a path within the folder names."""
        return split_named_in(path.relative_to(self.folder).as_posix())
