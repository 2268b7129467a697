"""A collection of the user's own articles. The keys are the options of `propspan detect`."""

from pathlib import Path

from pydantic import Field, field_validator

from propspan.core.settings import Section
from propspan.detector.inputs.choices import check_encoding, check_input_format
from propspan.detector.runtime.precisions import Precision


class Splitting(Section):
    """How to read the articles, and into how many shards."""

    inputs: list[Path] = Field(min_length=1)
    shards: int = Field(16, ge=1, le=200)
    """All are open at once, and macOS allows a process 256 files."""
    input_format: str | None = None
    encoding: str = "UTF-8"
    text_column: str = "text"
    id_column: str | None = None
    sheet: str | None = None
    keep_markup: bool = False

    _encoding = field_validator("encoding")(check_encoding)
    _input_format = field_validator("input_format")(check_input_format)


class Detecting(Section):
    """Which detector to run, and how."""

    model: str = "accurate"
    encoder: Path | None = None
    precision: Precision | None = None
    threshold: float | None = Field(None, ge=0, le=1)
    language: str | None = None


class Collection(Splitting, Detecting):
    """One entry of `collections`."""

    def part(self, kind: type[Section]) -> Section:
        """Give one job only its own settings, so that a new threshold does not split anew."""
        return kind(**self.model_dump(include=set(kind.model_fields)))
