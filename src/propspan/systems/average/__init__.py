"""The mean of several span-marker classifiers' probabilities, each after its last epoch."""

from pydantic import Field

from propspan.training.needs import Needs, OtherRuns
from propspan.training.settings import SystemSettings


class Settings(SystemSettings):
    """The experiments whose probabilities are averaged."""

    members: list[str] = Field(min_length=2)

    def needs(self) -> Needs:
        return Needs(runs={"members": OtherRuns(self.members, system="span_marker")})
