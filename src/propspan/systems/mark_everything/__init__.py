"""The baseline that marks each article whole."""

from propspan.training.settings import SystemSettings


class Settings(SystemSettings):
    """It has none."""
