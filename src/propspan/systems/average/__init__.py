"""The mean of several span-marker classifiers' probabilities, each after its last epoch."""

from pydantic import Field

from propspan.settings import Section


class Settings(Section):
    members: list[str] = Field(min_length=2)
