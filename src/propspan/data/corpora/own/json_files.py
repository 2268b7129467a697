"""Corpora in JSON: our own lines, and the exports of doccano and Label Studio.

They differ in little but their keys' names, so one model reads them all. Label Studio's tasks are
first reduced to the annotation that counts.
"""

from collections.abc import Iterator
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
from pydantic_core import from_json

from propspan.core.document import Span
from propspan.core.faults import quoted
from propspan.data.corpora.own.draft import Draft, DraftArticle, Mark, split_named_in
from propspan.data.corpora.own.label_studio import TaskReader


def _from_triple(value: Any) -> Any:
    is_triple = isinstance(value, list) and len(value) == 3
    return dict(zip(("start", "end", "label"), value, strict=True)) if is_triple else value


class JsonSpan(BaseModel, extra="allow", coerce_numbers_to_str=True):
    """A span with one label, or with Label Studio's list of them."""

    start: int = Field(validation_alias=AliasChoices("start", "start_offset"))
    end: int = Field(validation_alias=AliasChoices("end", "end_offset"))
    label: str | None = Field(default=None, validation_alias=AliasChoices("label", "technique"))
    labels: list[str] = []
    text: str | None = None

    @model_validator(mode="after")
    def _hides_no_label(self) -> Self:
        if self.label is None and not self.labels and self.model_extra:
            raise ValueError(f"no `label`, but {', '.join(self.model_extra)}")
        return self

    def marks(self, place: str) -> list[Mark]:
        """A mark for each label."""
        labels: list[str | None] = [*self.labels] or [self.label]
        return [Mark(place, Span(self.start, self.end, label), self.text) for label in labels]


class JsonArticle(BaseModel, coerce_numbers_to_str=True):
    """An article. Older versions of doccano call its text `data`."""

    id: str | None = None
    text: str = Field(validation_alias=AliasChoices("text", "data"))
    spans: list[Annotated[JsonSpan, BeforeValidator(_from_triple)]] = Field(
        validation_alias=AliasChoices("spans", "label", "labels", "entities")
    )
    split: str | None = None


def read_json_files(draft: Draft, paths: list[Path]) -> None:
    """Add the articles of these files, each an array or a row a line."""
    tasks = TaskReader()
    for path in paths:
        for number, (place, row) in enumerate(_rows(draft, path), start=1):
            try:
                _refuse_results(row)
                if (labelled := tasks.labelled(place, row)) is not None:
                    id = f"{path.relative_to(draft.folder).as_posix()}:{number}"
                    _add(draft, place, JsonArticle.model_validate(labelled), id, path)
            except ValidationError as error:
                for fault in error.errors():
                    key = ".".join(map(str, fault["loc"]))
                    draft.faults.append(": ".join(filter(None, [place, key, fault["msg"]])))
            except ValueError as error:
                draft.faults.append(f"{place}: {error}")
    tasks.report(draft)


def _rows(draft: Draft, path: Path) -> Iterator[tuple[str, Any]]:
    text = draft.text_of(path).removeprefix("\ufeff")
    is_array = text.lstrip().startswith("[")
    for place, source in [(str(path), text)] if is_array else draft.lines_of(path):
        try:
            value = from_json(source)
        except ValueError as error:
            draft.faults.append(f"{place}: Invalid JSON: {error}")
            continue
        if is_array:
            yield from ((f"{place}, item {n}", row) for n, row in enumerate(value, start=1))
        else:
            yield place, value


def _refuse_results(row: Any) -> None:
    """What `propspan detect` writes has the keys of a corpus too."""
    if isinstance(row, dict) and "sentences" in row and ("model" in row or "text" not in row):
        raise ValueError(
            "a detector's result, and no labelled article; to correct it, write it with "
            "--format label-studio"
        )


def _add(draft: Draft, place: str, row: JsonArticle, default_id: str, path: Path) -> None:
    split = split_named_in(row.split) if row.split else draft.split_of(path)
    if row.split and not split:
        draft.faults.append(f"{place}: {quoted(row.split)} is not train, dev or test")
    marks = [mark for span in row.spans for mark in span.marks(place)]
    draft.articles.append(DraftArticle(place, row.id or default_id, row.text, split, marks))
