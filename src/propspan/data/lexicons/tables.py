"""Split each publisher's file into rows. Cells stay strings: "null" and "true" are words here."""

import csv
from pathlib import Path

Table = list[dict[str, str]]


def comma_separated(path: Path) -> Table:
    """Read a CSV file with a header."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = filter(None, csv.reader(file))
    return [dict(zip(header, row, strict=True)) for row in rows]


def tab_separated(path: Path) -> Table:
    """Read a tab-separated file with a header."""
    header, *rows = cells(path, "\t")
    return [dict(zip(header, row, strict=True)) for row in rows]


def subjectivity(path: Path) -> Table:
    """Read MPQA's `key=value` fields by key, because some lines have stray fields."""
    return [dict(cell.split("=") for cell in row if "=" in cell) for row in cells(path, " ")]


def sentiwordnet(path: Path) -> Table:
    """Read the rows that start with a part of speech, which skips comments and a junk last line."""
    rows = (row for row in cells(path, "\t") if row[0] in {"a", "n", "r", "v"})
    return [dict(zip(("positive", "negative", "terms"), row[2:5], strict=True)) for row in rows]


def depechemood(path: Path) -> Table:
    """Read DepecheMood, and align its header from the right: the word's column may have no name."""
    header, *rows = cells(path, "\t")
    return [dict(zip(["word", *header[1 - len(row) :]], row, strict=True)) for row in rows]


def connotation(path: Path) -> Table:
    """Read rows of `word_part-of-speech,label`."""
    return [{"word_pos": key, "label": label} for key, label in cells(path, ",")]


def word_list(path: Path) -> Table:
    """Read one word a line, in Latin-1."""
    return [{"word": word} for (word,) in cells(path, "\t", encoding="latin-1")]


def imageability(path: Path) -> Table:
    """Read rows of a word, a label and its probabilities, which the seed labels lack."""
    fields = ("word", "label", "probabilities")
    return [dict(zip(fields, row, strict=False)) for row in cells(path, "\t")]


def cells(path: Path, separator: str, encoding: str = "utf-8-sig") -> list[list[str]]:
    """Split the non-blank lines with no regard to quotes, which these files do not balance."""
    lines = path.read_text(encoding=encoding).split("\n")
    return [line.split(separator) for line in lines if line.strip()]
