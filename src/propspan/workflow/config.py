"""The schema of config.yaml, whose comments explain the keys."""

from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)
from pydantic_core import PydanticCustomError

from propspan import systems
from propspan.core.errors import UserError
from propspan.core.hub import split_revision, with_revision
from propspan.core.settings import Section
from propspan.data.corpora.settings import CorpusSettings, OwnCorpus
from propspan.data.lexicons.formats import Format
from propspan.reporting.analysis.settings import Listing
from propspan.training.settings import SystemSettings
from propspan.workflow.sharding.settings import Collection

SYSTEMS = sorted(path.parent.name for path in Path(systems.__file__).parent.glob("*/model.py"))


def has_module(system: str, module: str) -> bool:
    """Whether a system's folder has an optional module, such as `tuning`."""
    return (Path(systems.__file__).parent / system / f"{module}.py").exists()


def _without_repeats(values: list[Any]) -> list[Any]:
    if len(set(values)) < len(values):
        raise PydanticCustomError("repeat", "Lists a value twice")
    return values


Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]*$")]
"""Names become folders."""
Seeds = Annotated[list[NonNegativeInt], Field(min_length=1), AfterValidator(_without_repeats)]
Names = Annotated[list[str], AfterValidator(_without_repeats)]


class LexiconSettings(Section):
    """A lexicon's reader, and the sources that it reads."""

    format: Format
    sources: list[str] = Field(min_length=1)


class News(Section):
    """The unlabelled articles that teachers label."""

    sources: Names = Field(min_length=1)
    articles: PositiveInt | None = None
    lone_sentences: NonNegativeInt = 0


class TranslationSettings(Section):
    """The articles in several languages that set a multilingual detector's lifts."""

    source: str
    articles: PositiveInt | None = None


class FeatureGroup(Section):
    """Features that an experiment names together."""

    lexicons: Names = []
    surface: bool = False
    mean_vector_of: str | None = None
    classifiers: Names = []


class Experiment(Section):
    """One entry of `experiments`, after `extends` and sweeps have been resolved."""

    system: str
    corpora: Names = Field(min_length=1)
    seeds: Seeds | None = None
    revision: str | None = None
    """The commit, tag or branch of its encoder, in place of the one that `revisions` gives."""
    variant_of: str | None = None
    """The sweep that it is one variant of."""
    settings: SystemSettings
    """Every other key of the entry, as the system's own `Settings`."""

    @model_validator(mode="before")
    @classmethod
    def _gather_settings(cls, entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        if entry.get("system") not in SYSTEMS:
            raise PydanticCustomError("system", f"`system` must be one of {', '.join(SYSTEMS)}")
        shared = {key: entry[key] for key in cls.model_fields if key != "settings" and key in entry}
        own = {key: value for key, value in entry.items() if key not in shared}
        schema = import_module(f"{systems.__name__}.{entry['system']}").Settings
        return shared | {"settings": schema.model_validate(own)}

    @property
    def tunes(self) -> bool:
        """Whether a second job chooses its thresholds after training."""
        return has_module(self.system, "tuning")


class Config(Section):
    """A whole study."""

    study: Name
    require_gpu: bool
    departures: list[str]
    only: list[str] = Field(min_length=1)
    finished_only: bool
    seeds: Seeds
    only_seeds: Seeds | None
    keep_weights: Literal["first_seed", "all"]
    local_sources: Path | None
    encoders: dict[Name, str]
    revisions: dict[str, str | None]
    corpora: dict[Name, CorpusSettings]
    own_corpora: dict[Name, OwnCorpus]
    run_on: Names
    news: News
    translations: TranslationSettings
    lexicons: dict[Name, LexiconSettings]
    feature_groups: dict[Name, FeatureGroup]
    experiments: dict[Name, Experiment]
    listings: dict[Name, Listing]
    feature_analysis: Names
    exploration: Names
    error_analysis: Names
    report_with: Annotated[list[Name], AfterValidator(_without_repeats)]
    releases: dict[Name, str]
    collections: dict[Name, Collection]

    @property
    def selected(self) -> list[str]:
        """The experiments that `only` lets through."""
        chosen = {name for pattern in self.only for name in self.matching(pattern)}
        return [name for name in self.experiments if name in chosen]

    def matching(self, pattern: str) -> list[str]:
        """Give the experiments that a name or a pattern stands for. A sweep's is all variants."""
        return [
            name
            for name, entry in self.experiments.items()
            if fnmatchcase(name, pattern) or fnmatchcase(entry.variant_of or name, pattern)
        ]

    def experiment(self, name: str) -> Experiment:
        """Give the experiment that another job builds on, which cannot be a whole sweep."""
        if name not in self.experiments:
            variants = ", ".join(self.matching(name))
            raise UserError(f"{name} is a sweep. What builds on it must name one of {variants}.")
        return self.experiments[name]

    def has_experiment(self, name: str) -> bool:
        """Tell an experiment's or a sweep's name from that of a released model or a folder."""
        return any(name in (own, entry.variant_of) for own, entry in self.experiments.items())

    def corpora_of(self, experiment: str) -> list[str]:
        """Give an experiment's corpora. `run_on` leaves the feature classifiers on their own."""
        listed = self.experiment(experiment).corpora
        makes_features = any(experiment in g.classifiers for g in self.feature_groups.values())
        return listed if makes_features else self.redirected(listed)

    def redirected(self, corpora: list[str]) -> list[str]:
        """Give the corpora of `run_on` in place of the listed ones, if there are both."""
        return self.run_on if self.run_on and corpora else corpora

    def seeds_of(self, experiment: str) -> list[int]:
        """Give an experiment's own seeds, or else the study's."""
        return self.experiment(experiment).seeds or self.seeds

    def encoder(self, name: str, revision: str | None = None) -> str:
        """Resolve a short name, and add the revision that is given or that `revisions` has."""
        full, own_revision = split_revision(self.encoders.get(name, name))
        if Path(full).is_dir():
            return full
        return with_revision(full, revision or own_revision or self.revisions.get(full))

    def settings_of(self, experiment: str) -> SystemSettings:
        """Give an experiment's settings as its jobs get them, with their encoders resolved."""
        entry = self.experiment(experiment)
        encoders = {
            key: self.encoder(name, entry.revision)
            for key, name in entry.settings
            if key in ("encoder", "frozen_encoder") and name
        }
        return entry.settings.model_copy(update=encoders)
