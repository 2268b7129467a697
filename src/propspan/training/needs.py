"""What a system's settings tell the workflow about the jobs that it depends on.

The workflow builds its graph from these declarations and knows no single system, so a new system
touches only its own folder.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class OtherRuns:
    """Runs of other experiments that a job reads, on its own corpus and with its own seed."""

    experiments: Sequence[str]
    system: str
    """The system that each of those experiments must use."""
    with_setting: str | None = None
    """A setting that each of them must have set."""
    untuned: bool = False
    """Whether the job reads what their training wrote, and so need not wait for their tuning."""


@dataclass(frozen=True)
class Needs:
    """Everything besides its corpus that a system's jobs read."""

    encoder: str | None = None
    """The encoder that it fine-tunes."""
    frozen_encoder: str | None = None
    """The encoder whose cached [CLS] vectors `Run.vectors` gives."""
    features: Sequence[str] = ()
    """The feature groups that `Run.features` gives."""
    teachers: Sequence[str] = ()
    """The experiments that label the news, for `Run.unlabelled`."""
    teachers_take_turns: bool = True
    """Whether each adds to the labels of the one before, or else fills a folder of its own."""
    sober_prose: bool = False
    """Whether it reads `Run.sober_prose`."""
    detector: str | None = None
    """An experiment, a released model or a folder. `Run.unspoiled_detector` gives it."""
    tuning_translations: bool = False
    """Whether the tuning job reads `Run.translations_folder`."""
    runs: Mapping[str, OtherRuns] = field(default_factory=dict)
    """Other runs, by the setting that names them. `Run.others` has their folders."""
    tuning_runs: Mapping[str, OtherRuns] = field(default_factory=dict)
    """Other runs that only the tuning job reads."""

    @property
    def teacher_chains(self) -> list[Sequence[str]]:
        """The teachers behind each of `Run.silver_folders`, in their order."""
        if self.teachers and self.teachers_take_turns:
            return [self.teachers]
        return [[teacher] for teacher in self.teachers]


@dataclass(frozen=True)
class EncoderShape:
    """The facts about an encoder that decide whether settings fit it, and what it costs."""

    model_type: str
    layers: int
    width: int
    parameters: int
    embedding_parameters: int
    has_decoder: bool
    has_cls_and_sep: bool = True
    """Whether its tokenizer has both tokens. Without the tokenizer at hand, that is assumed."""
