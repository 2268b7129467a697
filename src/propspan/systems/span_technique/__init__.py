"""Basseto et al.: the technique model, on gold spans or as the second stage of their cascade."""

from pydantic import Field

from propspan.core.settings import Section
from propspan.systems.shared.enumeration.settings import SpanSettings
from propspan.training.needs import Needs, OtherRuns


class ChainTuning(Section):
    """The settings of the job after training. A change here trains nothing."""

    proposer: str | None = None
    """A span_enumeration experiment. Its spans are classified too, which gives an FLC score."""


class Settings(SpanSettings):
    """The settings of the technique model."""

    proposers: list[str] = []
    """Experiments with `leave_out_half`. With these, the model learns from their candidates and
    has a class for "Not Propaganda". Without, it learns from the gold spans."""
    candidate_threshold: float = Field(0.5, gt=0, lt=1)
    least_iou: float = Field(1.0, gt=0, le=1)
    """How well a candidate must fit a gold span to take its technique. 1 is an exact match."""
    match_share: float = Field(0.05, gt=0, lt=1)
    """The paper's r, which is the weight of "Not Propaganda"."""
    tuning: ChainTuning = ChainTuning()

    def needs(self) -> Needs:
        on_halves = OtherRuns(
            self.proposers, "span_enumeration", with_setting="leave_out_half", untuned=True
        )
        proposer = [self.tuning.proposer] if self.tuning.proposer else []
        return Needs(
            encoder=self.encoder,
            runs={"proposers": on_halves},
            tuning_runs={"tuning.proposer": OtherRuns(proposer, "span_enumeration")},
        )
