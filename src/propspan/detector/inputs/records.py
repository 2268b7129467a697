"""What JSON Lines and CSV share: rows with a text, and perhaps an id, under the user's names."""

from collections.abc import Iterable
from dataclasses import dataclass

from propspan.core.faults import quoted


@dataclass(frozen=True, slots=True)
class Columns:
    text: str = "text"
    id: str | None = None
    """None takes `id` where there is one. A name that the user gave has to be there."""


@dataclass(frozen=True, slots=True)
class InputRow:
    line: int
    id: str
    """Empty if the row has none."""
    text: str


@dataclass(frozen=True, slots=True)
class BadRow:
    line: int
    cause: str


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name as the file spells it: exactly, or else in another case or with spaces around."""
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return wanted if wanted in alike else next(iter(alike), None)


def lacks(wanted: str, option: str, names: Iterable[str]) -> str:
    return f"no {quoted(wanted)} among {quoted(', '.join(names))}; name the column with {option}"
