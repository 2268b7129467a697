"""The job that turns downloaded files into a lexicon."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from propspan.core.errors import UserError
from propspan.data.lexicons import readers, tables
from propspan.data.lexicons.lexicon import Lexicon
from propspan.data.lexicons.tables import Table

FORMATS: dict[str, tuple[Callable[[Path], Table], Callable[..., Lexicon]]] = {
    "inquirer": (tables.comma_separated, readers.inquirer),
    "concreteness": (tables.tab_separated, readers.concreteness),
    "subjectivity": (tables.subjectivity, readers.subjectivity),
    "sentiwordnet": (tables.sentiwordnet, readers.sentiwordnet),
    "depechemood_plus": (tables.depechemood, readers.depechemood_plus),
    "depechemood_2014": (tables.depechemood, readers.depechemood_2014),
    "vad": (tables.comma_separated, readers.vad),
    "connotation": (tables.connotation, readers.connotation),
    "politeness": (tables.word_list, readers.politeness),
    "imageability": (tables.imageability, readers.imageability),
}


def build_lexicon(output: Path, format: str, folders: list[Path], rows: list[int | None]) -> None:
    """Read the one file in each folder, which must have that many rows where a number is given."""
    if format not in FORMATS:
        raise UserError(f"'{format}' is not a lexicon format. Choose from {', '.join(FORMATS)}.")
    if len(folders) != (needed := 2 if format == "politeness" else 1):
        raise UserError(f"The format '{format}' takes {needed} source(s), not {len(folders)}.")
    split, read = FORMATS[format]
    paths = [only_file(folder) for folder in folders]
    try:
        lexicon = read(*(counted(split(p), p, n) for p, n in zip(paths, rows, strict=True)))
    except (KeyError, ValueError) as error:
        files = " or ".join(map(str, paths))
        raise UserError(f"{files} is not in the format '{format}': {error!r}") from error
    # Several lexicons have a column called "positive", and features are joined side by side.
    replace(lexicon, columns=[f"{format}.{column}" for column in lexicon.columns]).save(output)


def only_file(folder: Path) -> Path:
    """Give the one file in a source's folder."""
    # Hidden files are the workflow's, such as Snakemake's timestamp.
    files = list(folder.glob("[!.]*"))
    if len(files) != 1:
        raise UserError(f"{folder} should hold one lexicon file, but holds {len(files)}.")
    return files[0]


def counted(table: Table, path: Path, expected: int | None) -> Table:
    """Give the table back, unless it is empty or has another number of rows than expected."""
    if not table:
        raise UserError(f"{path} has no rows.")
    if expected not in (None, len(table)):
        raise UserError(f"{path} has {len(table):,} rows, but {expected:,} were expected.")
    return table
