"""Settings that systems share. They import no torch, so that the config is checked at once."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from propspan.core.settings import Section
from propspan.training.needs import EncoderShape, Needs

SHARED_KEYS = ("encoder", "frozen_encoder", "features", "teachers")


class SystemSettings(Section):
    """The base of every system's `Settings`, which declare what its jobs need.

    A job gets `encoder` and `frozen_encoder` as a folder, or as a Hugging Face name that ends in
    "@revision" if it has one.
    """

    uses_gpu: ClassVar[bool] = False
    tuning_runs_model: ClassVar[bool] = True
    """Whether a tuning job runs the trained model, and so needs its weights and a GPU."""
    learns_adapters: ClassVar[bool] = False
    """Whether the encoder's own weights stay as they are, so that a run need not store them."""
    makes_detector: ClassVar[bool] = False
    """Whether a run's folder is a detector, which can be released and registered in MLflow."""

    def needs(self) -> Needs:
        """Declare what the jobs read. The settings named in SHARED_KEYS need no more code."""
        return Needs(**{key: value for key, value in self if key in SHARED_KEYS})

    def faults_with(self, encoder: EncoderShape) -> Iterator[str]:
        """Say why these settings do not fit the encoder, so that a study can stop at its start."""
        if encoder.has_decoder:
            yield f"it needs a plain encoder, and {encoder.model_type} has a decoder too"


class LoopSettings(SystemSettings):
    """The settings of a system that the training loop fits."""

    uses_gpu: ClassVar[bool] = True

    epochs: list[PositiveInt] = Field(min_length=1)
    """Predictions are written after each of these. The weights of the last are kept."""
    patience: PositiveInt | None = None
    """Stop once this many listed epochs have not lowered the validation loss."""
    learning_rate: PositiveFloat
    head_learning_rate: PositiveFloat | None = None
    """The rate of the layers that are not pretrained, such as heads and a CRF's transitions.

    They start from nothing, and an encoder's rate moves them slowly. Without it there is one rate.
    """
    batch_size: PositiveInt = 16
    weight_decay: NonNegativeFloat = 0.01
    schedule: Literal["constant", "linear"] = "constant"
    warmup_share: float = Field(0.0, ge=0, lt=1)
    max_gradient_norm: PositiveFloat = 1.0
