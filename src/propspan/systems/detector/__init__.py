"""Our own detector: one encoder pass gives sentence labels, spans and techniques."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar, Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from propspan.core.hub import split_revision
from propspan.core.settings import Section
from propspan.detector.architecture import Architecture, ArchitectureSettings
from propspan.training.needs import EncoderShape, Needs
from propspan.training.settings import LoopSettings


class Tuning(Section):
    """For the job after training, which fits the segment head and chooses the decoding.

    A change here does not train the adapters again.
    """

    segment_epochs: PositiveInt = 2
    """The segment head's passes over the training articles. More fit only those better."""
    segment_news: NonNegativeInt = 0
    """In how many texts it learns its teachers' segments too. Their vectors stay in memory."""
    temperature: PositiveFloat = 1.0
    """Over 1, it softens a head that is too sure, having learned where the adapters knew all."""
    task: Literal["si", "flc"] = "si"
    """What the threshold is chosen for: the mean of SI and IoU F1, or F1 with techniques."""
    least_threshold: float = Field(default=0.0, ge=0, le=0.9)
    """The score rewards marking freely, which in sober prose is all error."""
    other_languages: list[str] = []
    """The codes that a multilingual encoder reads. Each gets a lift from the `translations`."""


class Settings(LoopSettings, ArchitectureSettings):
    """How a detector is trained, beside its architecture."""

    learns_adapters: ClassVar[bool] = True
    makes_detector: ClassVar[bool] = True

    patience: None = None
    """Tuning needs the weights of every listed epoch."""
    head_learning_rate: PositiveFloat = 1e-3
    favour_short_spans: bool = True
    """The official metrics count each span once, however short, and plain losses count tokens."""
    teachers: list[str] = []
    """Experiments or released models, whose mean output on the unlabelled news is learned too."""
    swapped_share: float = Field(0.0, ge=0, le=1)
    """In this share of the articles, parties, faiths and nations are swapped for others."""
    sober_prose: bool = False
    """Whether it also learns from biographies and travel guides, as text without propaganda."""
    int8: bool = True
    """Whether a CPU without bfloat16 trains with the frozen weights in 8-bit integers."""
    start_from: str | None = None
    """A detector to train further: an experiment, a released model's name or a folder."""
    tuning: Tuning = Tuning()

    def needs(self) -> Needs:
        return Needs(
            encoder=self.encoder,
            teachers=self.teachers,
            teachers_take_turns=False,
            sober_prose=self.sober_prose,
            detector=self.start_from,
            tuning_translations=bool(self.tuning.other_languages),
        )

    @property
    def architecture(self) -> Architecture:
        """The part of the settings that a trained detector needs to run."""
        name, revision = split_revision(self.encoder)
        if Path(name).is_dir():  # A detector is loaded from anywhere.
            name = str(Path(name).resolve())
        values = self.model_dump(include=set(ArchitectureSettings.model_fields))
        return Architecture.model_validate(values | {"encoder": name, "revision": revision})

    def faults_with(self, encoder: EncoderShape) -> Iterator[str]:
        yield from super().faults_with(encoder)
        if not encoder.has_cls_and_sep:
            yield "it needs a tokenizer with a [CLS] and a [SEP] token"
        layers = self.layers or encoder.layers
        if layers > encoder.layers:
            yield f"layers must be at most the encoder's {encoder.layers}"
        if self.frozen_layers >= layers:
            yield f"frozen_layers must be under the encoder's {layers}"
