"""Choose a task's gold files in a folder that may hold those of other tasks and other sets."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.faults import refuse
from propspan.labels.rows import read_fields
from propspan.labels.sentences import LABELS

ARTICLE_FILE = re.compile(r"article([0-9]+)\..+", re.IGNORECASE)


class Content(StrEnum):
    SPANS = "spans"
    TECHNIQUES = "spans with techniques"
    SENTENCES = "sentence labels"


@dataclass(frozen=True, slots=True)
class Gold:
    path: Path
    files: Sequence[Path]
    articles: frozenset[str] = frozenset()
    """Those that a folder names. Rows alone cannot tell, for an article may have no spans."""


def find_gold(path: Path, wanted: Sequence[Content], predictions: Path) -> Gold:
    """`wanted` is what the task can use, best first. The predictions are never taken as gold."""
    if not path.is_dir():
        return Gold(path, [path])
    files = [file for file in sorted(path.iterdir()) if file.is_file()]
    files = [file for file in files if not file.samefile(predictions)]
    contents = {file: _content(file) for file in files if _is_label_file(file)}

    # The key None gathers the files that cover a whole set of articles.
    groups: dict[str | None, dict[Path, Content | None]] = defaultdict(dict)
    for file, content in contents.items():
        groups[_article(file)][file] = content
    chosen = {article: best for article in groups if (best := _best(groups[article], wanted))}

    if not chosen:
        raise UserError(
            f"{path}: no *.labels or *.labels.tsv file directly in this folder holds {wanted[0]}; "
            "name the gold file, or the folder that it is in"
        )
    if None in chosen:
        # A whole set's file competes with any other; one article's is example enough.
        rivals = [chosen[None] + next((chosen[id][:1] for id in chosen if id), [])]
    else:
        rivals = list(chosen.values())
        refuse(
            f"{path}: article {article} has label files, but none holds {wanted[0]}"
            for article, group in groups.items()
            if article and article not in chosen and None not in group.values()
        )
    refuse(
        f"{path}: ambiguous, since the gold could be {' or '.join(file.name for file in rival)}; "
        "name one file, or a folder with one set of labels"
        for rival in rivals
        if len(rival) > 1
    )
    articles = frozenset(filter(None, map(_article, files)))
    return Gold(path, [file for best in chosen.values() for file in best], articles)


def _is_label_file(file: Path) -> bool:
    # Leaves out editors' backups, and the "._" twins in archives made on a Mac.
    return file.name.lower().endswith((".labels", ".labels.tsv")) and file.name[0] != "."


def _article(file: Path) -> str | None:
    match = ARTICLE_FILE.fullmatch(file.name)
    return match[1] if match else None


def _content(file: Path) -> Content | None:
    """Judged by the first row, as the corpora name their files in many ways. None if empty."""
    fields = next(iter(read_fields(file).values()), None)
    if fields is None:
        return None
    if fields[-1].casefold() in LABELS:
        return Content.SENTENCES
    return Content.TECHNIQUES if len(fields) > 3 else Content.SPANS


def _best(contents: dict[Path, Content | None], wanted: Sequence[Content]) -> list[Path]:
    for content in wanted:
        if files := [file for file in contents if contents[file] == content]:
            return files
    return []
