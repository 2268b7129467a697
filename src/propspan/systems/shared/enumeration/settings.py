"""The settings that the span model and the technique model share."""

from typing import ClassVar

from pydantic import Field, PositiveFloat, PositiveInt

from propspan.training.settings import LoopSettings


class SpanSettings(LoopSettings):
    """Here `learning_rate` is the encoder's alone, and a batch is made of whole articles."""

    tuning_runs_model: ClassVar[bool] = False
    """Training stores each word's terms, and tuning needs nothing else."""

    encoder: str
    head_learning_rate: PositiveFloat = 1e-3
    batch_size: PositiveInt = 1
    patience: None = None
    """Tuning chooses among all the listed epochs."""
    max_length: int = Field(128, ge=8)
    """The encoder reads an article in consecutive segments of this many tokens."""
    hidden: PositiveInt = 200
    """The BiLSTM's width in each direction."""
    max_width: PositiveInt = 10
    """The most words in a candidate span."""
