"""A collection of the user's own articles. The keys are the options of `propspan detect`."""

import codecs
from pathlib import Path
from typing import Literal

from pydantic import Field, field_validator

from propspan.core.settings import Section


class Splitting(Section):
    inputs: list[Path] = Field(min_length=1)
    shards: int = Field(16, ge=1, le=200)
    """All are open at once, and macOS allows a process 256 files."""
    input_format: Literal["text", "jsonl", "csv"] | None = None
    encoding: str = "UTF-8"
    text_column: str = "text"
    id_column: str | None = None

    @field_validator("encoding")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            codecs.lookup(name)
        except LookupError as error:
            raise ValueError(error) from None
        return name


class Detecting(Section):
    model: str = "accurate"
    encoder: Path | None = None
    threshold: float | None = Field(None, ge=0, le=1)


class Collection(Splitting, Detecting):
    def part(self, kind: type[Section]) -> Section:
        """Each job gets only its own settings, so that a new threshold does not split anew."""
        return kind(**self.model_dump(include=set(kind.model_fields)))
