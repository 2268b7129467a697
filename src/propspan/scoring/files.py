"""Score a prediction file, once it is clear that it belongs to the gold."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, Literal

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.faults import quoted, refuse
from propspan.labels.rows import Row
from propspan.labels.sentences import labels_by_article, read_sentence_rows
from propspan.labels.spans import KNOWN_TECHNIQUES, read_span_rows, spans_by_article
from propspan.scoring.gold import Content, Gold, find_gold
from propspan.scoring.metrics import SCORERS, Spans
from propspan.scoring.scores import Scores

Task = Literal["si", "tc", "flc", "slc"]
Warn = Callable[[str], None]

GOLD_CONTENT = {
    "si": (Content.SPANS, Content.TECHNIQUES),
    "tc": (Content.TECHNIQUES,),
    "flc": (Content.TECHNIQUES,),
    "slc": (Content.SENTENCES,),
}


def score_files(task: Task, predictions: Path, gold: Path, warn: Warn) -> Scores:
    """Score a file against a label file, a folder of them, or a run's folder of scores.

    `warn` hears of what is allowed, but suspect.
    """
    source = find_gold(gold, GOLD_CONTENT[task], predictions)
    return SCORERS[task](*_read_files(task, predictions, source, warn))


def score_by_article(task: Task, files: list[Path], gold: Path, warn: Warn) -> list[list[Scores]]:
    """Each file's scores on each article that any of them or the gold names."""
    sources = [find_gold(gold, GOLD_CONTENT[task], file) for file in files]
    pairs = [_read_files(task, *both, warn) for both in zip(files, sources, strict=True)]
    for file, source, pair in zip(files, sources, pairs, strict=True):
        if source != sources[0]:
            raise UserError(f"{files[0]} and {file} are for different splits")
        try:
            SCORERS[task](*pair)  # It lists the faults of all articles at once.
        except UserError as error:
            raise UserError(f"{file}: {error}") from None
    articles = sorted(sources[0].articles.union(*(side for pair in pairs for side in pair)))
    return [
        [SCORERS[task](*({id: side.get(id, ())} for side in pair)) for id in articles]
        for pair in pairs
    ]


def read_span_files(
    task: Task, predictions: Path, gold: Path, warn: Warn, prefer_techniques: bool = False
) -> tuple[Spans, Spans]:
    """The predicted spans and the gold ones.

    In a folder, SI takes the gold without techniques, unless told to prefer them.
    """
    contents = GOLD_CONTENT[task][:: -1 if prefer_techniques else 1]
    return _read_spans(task, predictions, find_gold(gold, contents, predictions), warn)


def _read_files(task: Task, predictions: Path, source: Gold, warn: Warn) -> tuple[Any, Any]:
    if task != "slc":
        return _read_spans(task, predictions, source, warn)
    found, wanted = _read_both(task, predictions, source, read_sentence_rows, warn)
    return labels_by_article(found), labels_by_article(wanted)


def _read_spans(task: Task, predictions: Path, source: Gold, warn: Warn) -> tuple[Spans, Spans]:
    found, wanted = _read_both(task, predictions, source, read_span_rows, warn)
    if task != "si":
        _require_techniques(task, found, wanted)
        # A run may rightly predict a label of its corpus that this small split happens to lack.
        if not source.of_run:
            found, wanted = _spelled_alike(found, wanted)
    return spans_by_article(found), spans_by_article(wanted)


def _read_both[Value](
    task: Task,
    predictions: Path,
    source: Gold,
    read: Callable[[Path], list[Row[Value]]],
    warn: Warn,
) -> tuple[list[Row[Value]], list[Row[Value]]]:
    found, gold = read(predictions), source.path
    wanted = [row for file in source.files for row in read(file)]
    if not wanted:
        raise UserError(f"{gold}: the gold has no rows")

    known = source.articles | {row.article for row in wanted}
    strangers: dict[str, str] = {}
    for row in found:
        if row.article not in known:
            strangers.setdefault(row.article, row.place)
    if found and not any(row.article in known for row in found):
        raise UserError(
            f"{found[0].place}: no article id in common with {gold}: "
            f"this one is {quoted(found[0].article)}, the gold's first {quoted(wanted[0].article)}"
        )
    # In SI and FLC a stranger may be an article without spans, unless all are listed.
    if source.articles or task in ("tc", "slc"):
        refuse(f"{place}: article {quoted(id)} is not in {gold}" for id, place in strangers.items())
    if strangers:
        article, place = next(iter(strangers.items()))
        warn(
            f"{place}: the gold has no rows for article {quoted(article)}, so its spans count as "
            f"false positives (articles like it: {len(strangers)})"
        )
    if not found:
        warn(f"{predictions}: the predictions have no rows")
    return found, wanted


def _require_techniques(task: Task, *sides: Sequence[Row[Span]]) -> None:
    for rows in sides:
        bare = [row.place for row in rows if row.value.technique is None]
        if len(bare) == len(rows):
            del bare[1:]  # The wrong kind of file is one fault, not one a row.
        refuse(f"{place}: no technique; {task} needs `id technique start end`" for place in bare)


def _spelled_alike(
    found: Sequence[Row[Span]], wanted: Sequence[Row[Span]]
) -> tuple[list[Row[Span]], list[Row[Span]]]:
    """Give each technique the gold's letter case, and refuse those that nobody knows."""
    in_gold = sorted({str(row.value.technique) for row in wanted}, reverse=True)
    spellings = KNOWN_TECHNIQUES | {name.casefold(): name for name in in_gold}

    @cache
    def unknown(name: str) -> str:
        close = get_close_matches(name.casefold(), spellings, n=1)
        hint = f"; did you mean {spellings[close[0]]}?" if close else ""
        return f"unknown technique {quoted(name)}{hint}"

    def key(row: Row[Span]) -> str:
        return str(row.value.technique).casefold()

    def respelled(row: Row[Span]) -> Row[Span]:
        return replace(row, value=replace(row.value, technique=spellings[key(row)]))

    refuse(
        f"{row.place}: {unknown(row.value.technique)}" for row in found if key(row) not in spellings
    )
    return list(map(respelled, found)), list(map(respelled, wanted))
