"""The shared tasks' layout: a text file for each article, and files with a row for each span."""

import re
from dataclasses import replace
from pathlib import Path

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.faults import quoted
from propspan.data.corpora.own.draft import Draft, Mark
from propspan.data.corpora.own.text_files import read_text_files
from propspan.labels.rows import Row, parse_rows, read_fields
from propspan.labels.sentences import LABELS
from propspan.labels.spans import LAYOUTS, parse_span


def read_semeval(draft: Draft, paths: list[Path]) -> None:
    """Add the folder's articles, with the spans of these label files."""
    for article in read_text_files(draft).values():
        draft.articles.append(replace(article, id=_id(article.id), has_sentence_lines=True))
    articles = {article.id: article for article in draft.articles}
    files = [_span_rows(draft, path) for path in paths]
    # The organisers give the same spans with and without techniques.
    labelled = {_id(row.article) for rows in files for row in rows if row.value.technique}
    for rows in files:
        has_techniques = any(row.value.technique for row in rows)
        for row in rows:
            id = _id(row.article)
            if id not in articles:
                draft.faults.append(f"{row.place}: no text file for article {quoted(row.article)}")
            elif has_techniques or id not in labelled:
                articles[id].marks.append(Mark(row.place, row.value))


def _id(name: str) -> str:
    return re.sub(r"(?i)^article(?=\d)", "", name)


def _span_rows(draft: Draft, path: Path) -> list[Row[Span]]:
    try:
        table = read_fields(path)
    except UserError as error:
        draft.faults.append(str(error))
        return []
    if all(fields[-1].casefold() in LABELS for fields in table.values()):
        return []  # Sentence labels follow from the spans.
    rows, faults = parse_rows(path, table, LAYOUTS, parse_span)
    draft.faults += faults
    return rows
