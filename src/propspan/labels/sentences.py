"""Sentence files: `id line label`, with lines counted from 1."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from propspan.core.faults import quoted, refuse
from propspan.labels.rows import Row, read_rows, whole_number, write_rows

LAYOUTS = {3: "id line label"}
LABELS = ("non-propaganda", "propaganda")


def read_sentence_labels(path: Path) -> dict[str, dict[int, bool]]:
    """Read whether each line of each article is propaganda."""
    return labels_by_article(read_sentence_rows(path))


def read_sentence_rows(path: Path) -> list[Row[tuple[int, bool]]]:
    """Read each row as a line's number and whether it is propaganda."""
    return read_rows(path, LAYOUTS, _parse)


def labels_by_article(rows: Iterable[Row[tuple[int, bool]]]) -> dict[str, dict[int, bool]]:
    """Group rows by article and line, and refuse a line that is labelled twice."""
    labels: dict[str, dict[int, bool]] = {}
    faults = []
    for row in rows:
        line, flagged = row.value
        lines = labels.setdefault(row.article, {})
        if line in lines:
            faults.append(f"{row.place}: line {line} of article {row.article} is labelled twice")
        lines[line] = flagged
    refuse(faults)
    return labels


def write_sentence_labels(path: Path, labels: Mapping[str, Mapping[int, bool]]) -> None:
    """Write each article's labels, in the order of its lines."""
    rows = (
        (article, line, LABELS[bool(flagged)])
        for article, lines in labels.items()
        for line, flagged in sorted(lines.items())
    )
    write_rows(path, rows)


def _parse(line: str, label: str) -> tuple[int, bool]:
    number = whole_number(line, "line")
    if number == 0:
        raise ValueError("lines are counted from 1, not from 0")
    if label.casefold() not in LABELS:
        raise ValueError(f"the label must be propaganda or non-propaganda, not {quoted(label)}")
    return number, label.casefold() == "propaganda"
