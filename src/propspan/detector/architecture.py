"""The settings that shape a detector, and that it therefore needs to run."""

import json

from pydantic import Field, NonNegativeInt, PositiveInt

from propspan.core.settings import Section


class ArchitectureSettings(Section):
    """A detector's encoder, its adapters, and the windows in which it reads."""

    encoder: str
    layers: PositiveInt | None = None
    """Use only this many of the encoder's layers. The top ones serve mostly its pretraining."""
    frozen_layers: NonNegativeInt = 0
    """Lower layers without an adapter. Training runs them once, and not in every epoch."""
    rank: PositiveInt = 16
    window: int = Field(256, ge=8, le=384)
    """The most tokens that one pass labels."""
    context: int = Field(16, ge=0, le=63)
    """Tokens that a pass also sees on each side of its window."""
    repeats: bool = True
    """Whether the heads are told how often the article repeats a phrase."""

    def lacking_for(self, trained: ArchitectureSettings) -> list[str]:
        """Give the settings, as a config writes them, without which trained adapters do not fit."""
        return [
            f"`{key}: {json.dumps(getattr(trained, key))}`"
            for key in ("layers", "frozen_layers", "rank")
            if getattr(trained, key) != getattr(self, key)
        ]


class Architecture(ArchitectureSettings):
    """The same as a detector's folder records it, with the encoder's name and revision apart."""

    revision: str | None = None
    """The encoder's commit on Hugging Face. An adapter fits only the weights that it learned on."""
    english_stems: bool = False
    """Whether repeats are counted by the rules for English in any language, as in format 1."""
