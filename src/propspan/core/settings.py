"""The base of everything that a config file sets."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A part of the config. A misspelt key is an error, where it would otherwise do nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
