"""A finished detector as users run it, on a corpus that it did not learn from."""

from typing import ClassVar

from pydantic import Field

from propspan.training.needs import Needs
from propspan.training.settings import SystemSettings


class Settings(SystemSettings):
    """Which detector finds the spans."""

    uses_gpu: ClassVar[bool] = True

    detector: str
    """An experiment, whose first run is taken, a released model's name or a detector's folder."""
    threshold: float | None = Field(default=None, ge=0, le=1)
    """By default the detector's own."""

    def needs(self) -> Needs:
        return Needs(detector=self.detector)
