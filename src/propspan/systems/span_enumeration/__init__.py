"""Basseto et al.: span identification by classifying every short span of an article."""

from typing import Literal

from pydantic import Field

from propspan.core.settings import Section
from propspan.systems.shared.enumeration.settings import SpanSettings


class ThresholdTuning(Section):
    """The settings of the job after training. A change here trains nothing."""

    threshold: float | None = Field(default=None, gt=0, lt=1)
    """None to choose it on validation data. The authors' is 0.75."""


class Settings(SpanSettings):
    """The settings of the span model."""

    positive_weight: Literal["root", "ratio"] = "root"
    """Candidates over gold spans, as in the paper, or its square root, as in their code."""
    leave_out_half: Literal[1, 2] | None = None
    """Learn from the other half of the training articles, to propose spans in this one."""
    tuning: ThresholdTuning = ThresholdTuning()
