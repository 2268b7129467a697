"""Find a task's gold: in a corpus's folder of label files, or beside a run's predictions.

Either folder holds the files of other tasks and other sets too, and may also tell which articles
there are. Rows alone cannot, because an article without spans has none.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.faults import refuse
from propspan.labels.rows import read_fields
from propspan.labels.sentences import LABELS, read_sentence_labels

ARTICLE_FILE = re.compile(r"article([0-9]+)\..+", re.IGNORECASE)
RUN_PREDICTIONS = re.compile(r"(.+)-epoch-[0-9]+\.(?:si|tc|flc|slc)\.tsv")
RUN_GOLD = re.compile(r"(.+)-gold\.(?:si|tc|flc|slc)\.tsv")


class Content(StrEnum):
    """What a label file holds."""

    SPANS = "spans"
    TECHNIQUES = "spans with techniques"
    SENTENCES = "sentence labels"


RUN_TASKS = {Content.SPANS: ["si"], Content.TECHNIQUES: ["flc", "tc"], Content.SENTENCES: ["slc"]}


@dataclass(frozen=True, slots=True)
class Gold:
    """The files that hold a task's gold, and the path by which messages name them."""

    path: Path
    files: Sequence[Path]
    articles: frozenset[str] = frozenset()
    """Every article of the set, or none if that is unknown."""
    of_run: bool = False
    """Whether the workflow wrote it, so that a predicted technique cannot be a typing error."""


def find_gold(path: Path, wanted: Sequence[Content], predictions: Path) -> Gold:
    """The gold in a file or a folder.

    `wanted` is what the task can use, best first. The predictions are never taken as gold.
    """
    file = _run_gold(path, wanted, predictions) if path.is_dir() else path
    if file is None:
        return _in_folder(path, wanted, predictions)
    gold, own = _in_file(file), _run_gold(predictions.parent, wanted, predictions)
    # Otherwise the articles that a run never saw would count as its misses.
    if gold.of_run and own and _in_file(own).articles != gold.articles:
        raise UserError(f"{predictions} is for other articles than {file}; its own gold is {own}")
    return gold


def _run_gold(folder: Path, wanted: Sequence[Content], predictions: Path) -> Path | None:
    if not (match := RUN_PREDICTIONS.fullmatch(predictions.name)):
        return None
    names = (f"{match[1]}-gold.{task}.tsv" for content in wanted for task in RUN_TASKS[content])
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _in_file(path: Path) -> Gold:
    match = RUN_GOLD.fullmatch(path.name)
    # The split's sentence labels have a row for every line, and so name every article.
    if match and (lines := path.with_name(f"{match[1]}-gold.slc.tsv")).is_file():
        return Gold(path, [path], frozenset(read_sentence_labels(lines)), of_run=True)
    return Gold(path, [path])


def _in_folder(path: Path, wanted: Sequence[Content], predictions: Path) -> Gold:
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
    """Judge a file by its first row, as corpora name their files in many ways. None if empty."""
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
