"""Basseto et al.: span identification by classifying every short span of an article."""

from typing import Literal

from pydantic import Field

from propspan.core.settings import Section
from propspan.systems.shared.enumeration.settings import SpanSettings


class Tuning(Section):
    threshold: float | None = Field(default=None, gt=0, lt=1)
    """None to choose it on validation data. The authors' is 0.75."""


class Settings(SpanSettings):
    positive_weight: Literal["root", "ratio"] = "root"
    """Candidates over gold spans, as in the paper, or its square root, as in their code."""
    leave_out_half: Literal[1, 2] | None = None
    """Learn from the other half of the training articles, to propose spans in this one."""
    tuning: Tuning = Tuning()
