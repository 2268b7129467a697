"""A finished detector as users run it, on a corpus that it did not learn from."""

from typing import ClassVar

from propspan.training.needs import Needs
from propspan.training.settings import SystemSettings


class Settings(SystemSettings):
    """Which detector finds the spans."""

    uses_gpu: ClassVar[bool] = True

    detector: str
    """An experiment, whose first run is taken, a released model's name or a detector's folder."""

    def needs(self) -> Needs:
        return Needs(detector=self.detector)
