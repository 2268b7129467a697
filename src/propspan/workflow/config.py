"""The schema of config.yaml, whose comments explain the keys."""

from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    model_validator,
)
from pydantic_core import PydanticCustomError

from propspan import systems
from propspan.core.settings import Section
from propspan.data.corpora.settings import CorpusSettings, OwnCorpus
from propspan.data.lexicons.formats import Format
from propspan.reporting.analysis.settings import Listing
from propspan.workflow.sharding.settings import Collection

SYSTEMS = sorted(path.parent.name for path in Path(systems.__file__).parent.glob("*/model.py"))


def has_module(system: str, module: str) -> bool:
    return (Path(systems.__file__).parent / system / f"{module}.py").exists()


def _without_repeats(values: list[Any]) -> list[Any]:
    if len(set(values)) < len(values):
        raise PydanticCustomError("repeat", "Lists a value twice")
    return values


Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]
"""Names become folders."""
Seeds = Annotated[list[NonNegativeInt], Field(min_length=1), AfterValidator(_without_repeats)]
Names = Annotated[list[str], AfterValidator(_without_repeats)]


class LexiconSettings(Section):
    format: Format
    sources: list[str] = Field(min_length=1)


class News(Section):
    sources: Names = Field(min_length=1)
    articles: PositiveInt | None = None


class FeatureGroup(Section):
    lexicons: Names = []
    surface: bool = False
    mean_vector_of: str | None = None
    classifiers: Names = []


class Experiment(Section):
    system: str
    corpora: Names = Field(min_length=1)
    seeds: Seeds | None = None
    settings: Any
    """Every other key of the entry, as the system's own `Settings`."""

    @model_validator(mode="before")
    @classmethod
    def _gather_settings(cls, entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        if entry.get("system") not in SYSTEMS:
            raise PydanticCustomError("system", f"`system` must be one of {', '.join(SYSTEMS)}")
        shared = {key: entry[key] for key in ("system", "corpora", "seeds") if key in entry}
        own = {key: value for key, value in entry.items() if key not in shared}
        schema = import_module(f"{systems.__name__}.{entry['system']}").Settings
        return shared | {"settings": schema.model_validate(own)}


class Config(Section):
    study: Name
    require_gpu: bool
    departures: list[str]
    only: list[str] = Field(min_length=1)
    finished_only: bool
    seeds: Seeds
    local_sources: Path | None
    encoders: dict[Name, str]
    corpora: dict[Name, CorpusSettings]
    own_corpora: dict[Name, OwnCorpus]
    run_on: Names
    news: News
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
        return [name for name in self.experiments if any(fnmatchcase(name, p) for p in self.only)]

    def corpora_of(self, experiment: str) -> list[str]:
        """The argumentation classifiers make features, and stay on their essays."""
        listed = self.experiments[experiment].corpora
        makes_features = any(experiment in g.classifiers for g in self.feature_groups.values())
        return listed if makes_features else self.redirected(listed)

    def redirected(self, corpora: list[str]) -> list[str]:
        return self.run_on if self.run_on and corpora else corpora

    def seeds_of(self, experiment: str) -> list[int]:
        return self.experiments[experiment].seeds or self.seeds
