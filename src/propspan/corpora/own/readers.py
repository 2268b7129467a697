"""The three formats, each read into a draft."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, ValidationError

from propspan.corpora.own.draft import SPLIT_NAMES, Article, Draft, Mark
from propspan.document import Span
from propspan.errors import UserError
from propspan.labels.faults import quoted
from propspan.labels.rows import Row, parse_rows, read_fields
from propspan.labels.sentences import LABELS
from propspan.labels.spans import LAYOUTS, parse_span

BRAT_SPAN = re.compile(r"T\d+\s+(\S+)\s+(\d{1,15}\s+\d{1,15}(?:;\d{1,15}\s+\d{1,15})*)(?:\s+(.*))?")
BRAT_OTHER = re.compile(r"(?:[REAMN#]\d*|\*)\s")
"""Relations, events, attributes, normalisations and notes."""


def read_semeval(draft: Draft) -> None:
    for path in draft.files(".txt"):
        if path.stem.lower() != "readme":
            text, split = draft.text_of(path), draft.split_of(path)
            draft.articles.append(Article(str(path), _id(path.stem), text, split))
    files = [_span_rows(draft, path) for path in draft.files(".labels", ".tsv")]
    # The organisers give the same spans with and without techniques, and by set and by article.
    files = [rows for rows in files if any(row.value.technique for row in rows)] or files
    articles, seen = {article.id: article for article in draft.articles}, Counter[Any]()
    for rows in files:
        in_file = Counter[Any]()
        for row in rows:
            key = _id(row.article), row.value
            in_file[key] += 1
            if key[0] not in articles:
                draft.faults.append(f"{row.place}: no text file for article {quoted(row.article)}")
            elif in_file[key] > seen[key]:
                articles[key[0]].marks.append(Mark(row.place, row.value))
        seen |= in_file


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


def read_brat(draft: Draft) -> None:
    articles = {
        path.with_suffix(""): Article(
            str(path), path.stem, draft.text_of(path), draft.split_of(path)
        )
        for path in draft.files(".txt")
        if path.stem.lower() != "readme"
    }
    draft.articles += articles.values()
    for path in draft.files(".ann"):
        if not (article := articles.get(path.with_suffix(""))):
            draft.faults.append(f"{path}: its article, {path.stem}.txt, is missing")
            continue
        for place, line in draft.lines_of(path):
            if match := BRAT_SPAN.fullmatch(line):
                # A span in several fragments becomes a span for each.
                fragments = [map(int, fragment.split()) for fragment in match[2].split(";")]
                text = match[3] if len(fragments) == 1 else None
                article.marks += [Mark(place, Span(a, b, match[1]), text) for a, b in fragments]
            elif not BRAT_OTHER.match(line):
                draft.faults.append(f"{place}: expected `T1 label start end text`: {quoted(line)}")


def _from_triple(value: Any) -> Any:
    is_triple = isinstance(value, list) and len(value) == 3
    return dict(zip(("start", "end", "label"), value, strict=True)) if is_triple else value


class JsonSpan(BaseModel):
    start: int
    end: int
    label: str | None = Field(default=None, validation_alias=AliasChoices("label", "technique"))
    text: str | None = None


class JsonArticle(BaseModel, coerce_numbers_to_str=True):
    id: str | None = None
    text: str
    spans: list[Annotated[JsonSpan, BeforeValidator(_from_triple)]] = Field(
        validation_alias=AliasChoices("spans", "label", "labels")
    )
    split: str | None = None


def read_json_lines(draft: Draft) -> None:
    for path in draft.files(".jsonl", ".ndjson"):
        for number, (place, line) in enumerate(draft.lines_of(path), start=1):
            try:
                row = JsonArticle.model_validate_json(line)
            except ValidationError as error:
                for fault in error.errors():
                    key = ".".join(map(str, fault["loc"]))
                    draft.faults.append(": ".join(filter(None, [place, key, fault["msg"]])))
                continue
            split = (
                SPLIT_NAMES.get(row.split.strip().lower()) if row.split else draft.split_of(path)
            )
            if row.split and not split:
                draft.faults.append(
                    f"{place}: the split {quoted(row.split)} is not train, dev or test"
                )
            marks = [Mark(place, Span(s.start, s.end, s.label), s.text) for s in row.spans]
            draft.articles.append(
                Article(place, row.id or f"{path.stem}-{number}", row.text, split, marks)
            )


READERS = {"semeval": read_semeval, "brat": read_brat, "jsonl": read_json_lines}
