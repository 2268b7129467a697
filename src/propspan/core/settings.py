"""The base of everything that a config file sets."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """A part of the config. A misspelt key is an error, where it would otherwise do nothing."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def settings_agree(stored: Any, current: Any) -> bool:
    """Whether stored settings equal the current ones in every key that both have.

    A system may gain a setting after a run was made. That alone does not outdate the run.
    """
    if isinstance(stored, dict) and isinstance(current, dict):
        return all(settings_agree(stored[key], current[key]) for key in stored.keys() & current)
    return bool(stored == current)
