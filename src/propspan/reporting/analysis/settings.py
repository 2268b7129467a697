"""How the config describes a listing of errors."""

from typing import Literal, Self

from pydantic import PositiveInt, model_validator

from propspan.core.settings import Section


class Listing(Section):
    """One entry of `listings`: examples of one run's errors in one task."""

    task: Literal["slc", "flc", "tc"]
    experiment: str
    corpus: str
    technique: str | None = None
    examples: PositiveInt = 10
    """Of each kind."""

    @model_validator(mode="after")
    def _technique_fits_the_task(self) -> Self:
        if (self.technique is None) != (self.task == "slc"):
            raise ValueError("flc and tc need a `technique`, and slc takes none")
        return self
