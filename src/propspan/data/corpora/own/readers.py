"""The three formats, each read into a draft."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    model_validator,
)

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.faults import quoted
from propspan.data.corpora.own.draft import Draft, DraftArticle, Mark, split_named_in
from propspan.labels.rows import Row, parse_rows, read_fields
from propspan.labels.sentences import LABELS
from propspan.labels.spans import LAYOUTS, parse_span

SUFFIXES = {"semeval": {".labels", ".tsv"}, "brat": {".ann"}, "jsonl": {".jsonl", ".ndjson"}}
LABEL_ROW = re.compile(r"(?:.*\n)?\S+\t(?:[^\t\n]+\t)?\d+\t\d+\s")
BRAT_SPAN = re.compile(r"T\d+\s+(\S+)\s+(\d{1,15}\s+\d{1,15}(?:;\d{1,15}\s+\d{1,15})*)(?:\s+(.*))?")
BRAT_OTHER = re.compile(r"(?:[REAMN#]\d*|\*)\s")
"""Relations, events, attributes, normalisations and notes."""


def read_semeval(draft: Draft) -> None:
    draft.articles += (replace(a, id=_id(a.id)) for a in _text_files(draft).values())
    files = [_span_rows(draft, path) for path in draft.files(*SUFFIXES["semeval"])]
    # The organisers give the same spans with and without techniques, and by set and by article.
    labelled = {_id(row.article) for rows in files for row in rows if row.value.technique}
    files = [
        rows
        if any(row.value.technique for row in rows)
        else [row for row in rows if _id(row.article) not in labelled]
        for rows in files
    ]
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


def _text_files(draft: Draft) -> dict[Path, DraftArticle]:
    """By their paths without the suffix. Only their folders can name a split."""
    articles = {}
    for path in draft.files(".txt"):
        text, split = draft.text_of(path), draft.split_of(path.parent)
        if LABEL_ROW.match(text):
            draft.faults.append(f"{path}: holds rows of labels; give it the suffix .tsv")
        elif path.stem.lower() not in ("readme", "license", "licence"):
            articles[path.with_suffix("")] = DraftArticle(str(path), path.stem, text, split)
    return articles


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
    articles = _text_files(draft)
    draft.articles += articles.values()
    draft.faults += (
        f"{articles[stem].place}: no .ann file; an empty one says that it has no spans"
        for stem in sorted(articles.keys() - {path.with_suffix("") for path in draft.files(".ann")})
    )
    for path in draft.files(".ann"):
        if not (article := articles.get(path.with_suffix(""))):
            draft.faults.append(f"{path}: its article, {path.stem}.txt, is missing")
            continue
        for place, line in draft.lines_of(path):
            if match := BRAT_SPAN.fullmatch(line):
                # A span in several fragments becomes a span for each.
                extents = (map(int, fragment.split()) for fragment in match[2].split(";"))
                spans = tuple(Span(start, end, match[1]) for start, end in extents)
                article.marks += [Mark(place, span, match[3], spans) for span in spans]
            elif not BRAT_OTHER.match(line):
                draft.faults.append(f"{place}: expected `T1 label start end text`: {quoted(line)}")


def _from_triple(value: Any) -> Any:
    is_triple = isinstance(value, list) and len(value) == 3
    return dict(zip(("start", "end", "label"), value, strict=True)) if is_triple else value


class JsonSpan(BaseModel, extra="allow", coerce_numbers_to_str=True):
    start: int
    end: int
    label: str | None = Field(default=None, validation_alias=AliasChoices("label", "technique"))
    text: str | None = None

    @model_validator(mode="after")
    def _hides_no_label(self) -> Self:
        if self.label is None and self.model_extra:
            raise ValueError(f"no `label`, but {', '.join(self.model_extra)}")
        return self


class JsonArticle(BaseModel, coerce_numbers_to_str=True):
    id: str | None = None
    text: str
    spans: list[Annotated[JsonSpan, BeforeValidator(_from_triple)]] = Field(
        validation_alias=AliasChoices("spans", "label", "labels")
    )
    split: str | None = None


def read_json_lines(draft: Draft) -> None:
    for path in draft.files(*SUFFIXES["jsonl"]):
        for number, (place, line) in enumerate(draft.lines_of(path), start=1):
            try:
                row = JsonArticle.model_validate_json(line)
            except ValidationError as error:
                for fault in error.errors():
                    key = ".".join(map(str, fault["loc"]))
                    draft.faults.append(": ".join(filter(None, [place, key, fault["msg"]])))
                continue
            split = split_named_in(row.split) if row.split else draft.split_of(path)
            if row.split and not split:
                draft.faults.append(f"{place}: {quoted(row.split)} is not train, dev or test")
            marks = [Mark(place, Span(s.start, s.end, s.label), s.text) for s in row.spans]
            id = row.id or f"{path.relative_to(draft.folder).as_posix()}:{number}"
            draft.articles.append(DraftArticle(place, id, row.text, split, marks))


def read_draft(folder: Path, format: str) -> Draft:
    draft = Draft(folder)
    {"semeval": read_semeval, "brat": read_brat, "jsonl": read_json_lines}[format](draft)
    # Passing over a file of labels would turn its articles into ones without any.
    for suffix in sorted({".csv", ".json", ".xlsx"}.union(*SUFFIXES.values()) - SUFFIXES[format]):
        if paths := list(draft.files(suffix)):
            draft.faults.append(
                f"{paths[0]}: the format {format} reads labels from "
                f"{' and '.join(sorted(SUFFIXES[format]))} files; convert the {suffix} files, "
                "or move them out of the folder"
            )
    return draft
