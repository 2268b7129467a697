"""The schema of config.yaml, whose comments explain the keys."""

from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationError,
    model_validator,
)
from pydantic_core import PydanticCustomError

from propspan import systems
from propspan.corpora.settings import CorpusSettings
from propspan.errors import UserError
from propspan.lexicons.formats import Format
from propspan.settings import Section
from propspan.sources.catalog import CATALOG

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
    seeds: Seeds
    local_sources: Path | None
    extra_sources: Names
    encoders: dict[Name, str]
    corpora: dict[Name, CorpusSettings]
    news: News
    lexicons: dict[Name, LexiconSettings]
    feature_groups: dict[Name, FeatureGroup]
    experiments: dict[Name, Experiment]
    releases: dict[Name, str]

    @property
    def selected(self) -> list[str]:
        """The experiments that `only` lets through."""
        return [name for name in self.experiments if any(fnmatchcase(name, p) for p in self.only)]

    def seeds_of(self, experiment: str) -> list[int]:
        return self.experiments[experiment].seeds or self.seeds


def read_config(values: Mapping[str, Any]) -> Config:
    """Check Snakemake's merged config, and report all faults at once, each with its key."""
    try:
        config = Config.model_validate(values)
        faults = list(_broken_references(config))
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, fault['loc']))}: "
            + ("No such key" if fault["type"] == "extra_forbidden" else fault["msg"])
            for fault in error.errors()
        ]
    if faults:
        raise UserError("\n  ".join(["The config has faults:", *faults]))
    return config


def _broken_references(config: Config) -> Iterator[str]:
    def check(key: str, names: list[str], known: Collection[str]) -> Iterator[str]:
        for name in names:
            if name not in known:
                yield f"{key}: `{name}` is not one of {', '.join(known)}"

    yield from check("extra_sources", config.extra_sources, CATALOG)
    yield from check("news.sources", config.news.sources, CATALOG)
    for name, corpus in config.corpora.items():
        yield from check(f"corpora.{name}.source", [corpus.source], CATALOG)
    for name, lexicon in config.lexicons.items():
        yield from check(f"lexicons.{name}.sources", lexicon.sources, CATALOG)
    classifiers = [
        name
        for name, experiment in config.experiments.items()
        if hasattr(experiment.settings, "encoder")
        and not getattr(experiment.settings, "features", [])
    ]
    for name, group in config.feature_groups.items():
        yield from check(f"feature_groups.{name}.lexicons", group.lexicons, config.lexicons)
        yield from check(f"feature_groups.{name}.classifiers", group.classifiers, classifiers)
    for name, experiment in config.experiments.items():
        groups = getattr(experiment.settings, "features", [])
        yield from check(f"experiments.{name}.corpora", experiment.corpora, config.corpora)
        yield from check(f"experiments.{name}.features", groups, config.feature_groups)
        if teacher := getattr(experiment.settings, "teacher", None):
            # A teacher comes before its student, so that no two can wait for each other.
            earlier = list(config.experiments)[: list(config.experiments).index(name)]
            able = [e for e in earlier if has_module(config.experiments[e].system, "teaching")]
            yield from check(f"experiments.{name}.teacher", [teacher], able)
    # NLP4IF's labels are for research only, and its training articles are in PTC dev.
    fit = [
        n for n, e in config.experiments.items() if e.system == "detector" and "ptc" in e.corpora
    ]
    for name, experiment_name in config.releases.items():
        yield from check(f"releases.{name}", [experiment_name], fit)
    for pattern in config.only:
        if not any(fnmatchcase(name, pattern) for name in config.experiments):
            yield f"only: `{pattern}` matches no experiment"
