"""Each article's counts, kept on disk until all have been read.

A temporary SQLite database holds about 130 bytes an article and none of its text. SQLite sorts in
bounded memory, which does two jobs at once: an article that was given twice comes back once, and
articles come back in an order that depends on their content and not on how they were given.
"""

import sqlite3
from array import array
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import batched, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from propspan.detector.outputs.records import ResultRecord
from propspan.detector.summary.intervals import BLOCK, Floats

Entries = Iterator[tuple[int, str, int, bytes, bytes, bytes]]


class DuplicateCounts(NamedTuple):
    """How many articles repeat another of their group, beyond the first of each."""

    whole: int
    """With the same id, text and period. These are counted once."""
    text: int
    """With the same text, but another id or period."""
    id: int
    """With the same id, but another text."""


class Ledger:
    """The counts of all articles. Close it to delete its file."""

    def __init__(self) -> None:
        self.techniques: dict[str, int] = {}
        """Each technique that has been met, with its number."""
        self._database = sqlite3.connect("")
        self._database.executescript(
            "PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF;"
            "CREATE TABLE articles (grp, period, text, id, words, techniques, quoted, verdict)"
        )

    def close(self) -> None:
        """Delete the file."""
        self._database.close()

    def add(self, record: ResultRecord, group: int, period: str, text: str, words: int) -> None:
        """Enter an article in the group of that number."""
        spans, numbers = record["spans"], self.techniques
        names = [span["technique"] for span in spans]
        quoted = bytes([span["quoted"] is True for span in spans])
        techniques = array("I", [numbers.setdefault(name, len(numbers)) for name in names])
        # Two runs over one article can differ by a span. This picks one, whichever came first.
        verdict = quoted + _digest(" ".join(names))
        key = (group, period, _digest(text), _digest(str(record["id"])))
        self._database.execute(
            "INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*key, words, techniques.tobytes(), quoted, verdict),
        )

    def repeats(self) -> DuplicateCounts:
        """Count the articles that repeat others."""
        given = self._database.execute("SELECT COUNT(*) FROM articles").fetchone()[0]
        return DuplicateCounts(
            given - self._distinct("text, id, period"),
            self._distinct("text, id, period", "words") - self._distinct("text", "words"),
            self._distinct("text, id") - self._distinct("id"),
        )

    def cells(
        self, techniques: Sequence[str], *, by_period: bool
    ) -> Iterator[tuple[int, str, Iterator[Floats]]]:
        """Each group's number, or each group's and period's, with its articles in blocks.

        An article's row has its words, its spans in all and of each technique, and then the same
        counts without quoted spans. Use up a cell's blocks before taking the next cell.
        """
        period = "period" if by_period else "''"
        order = "grp, period, text, id" if by_period else "grp, text, id, period"
        # Beside MIN, SQLite takes the other columns from the row that has the minimum.
        entries = self._database.execute(
            f"SELECT grp, {period}, words, techniques, quoted, MIN(verdict) FROM articles "
            f"GROUP BY {order} ORDER BY {order}"
        )
        numbers = [self.techniques[name] for name in techniques]
        for (group, name), articles in groupby(entries, itemgetter(0, 1)):
            yield group, name, _blocks(articles, numbers)

    def _distinct(self, columns: str, condition: str = "TRUE") -> int:
        rows = f"SELECT 1 FROM articles WHERE {condition} GROUP BY grp, {columns}"
        return int(self._database.execute(f"SELECT COUNT(*) FROM ({rows})").fetchone()[0])


def _blocks(entries: Entries, numbers: list[int]) -> Iterator[Floats]:
    for block in batched(entries, BLOCK, strict=False):
        _, _, words, techniques, quoted, _ = zip(*block, strict=True)
        spans = (
            np.repeat(np.arange(len(block)), [len(each) for each in quoted]),
            np.frombuffer(b"".join(techniques), np.uintc),
            np.frombuffer(b"".join(quoted), np.uint8),
        )
        counts = np.zeros((len(block), len(numbers), 2))  # [article, technique, quoted]
        np.add.at(counts, spans, 1)
        every, unquoted = counts[:, numbers].sum(axis=2), counts[:, numbers, 0]
        yield np.column_stack([words, every.sum(axis=1), every, unquoted.sum(axis=1), unquoted])


def _digest(text: str) -> bytes:
    return sha256(text.encode(errors="surrogatepass")).digest()[:10]
