"""Checking a config against its schema, and that each name in it refers to something."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.detector.released import released_models
from propspan.workflow.config import Config, has_module
from propspan.workflow.experiments import resolve_experiments


def read_config(values: Mapping[str, Any]) -> Config:
    """Check the merged config, and report all faults at once, each with its key."""
    try:
        if isinstance(entries := values.get("experiments"), Mapping):
            values = {**values, "experiments": resolve_experiments(entries)}
        config = Config.model_validate(values)
        faults = [*_broken_references(config), *_broken_experiments(config)]
    except UserError as error:
        faults = [str(error)]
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
    corpora = [*config.corpora, *config.own_corpora]
    experiments = _with_sweeps(config, config.experiments)
    for name, own in config.own_corpora.items():
        if name in config.corpora:
            yield f"own_corpora.{name}: a published corpus has this name"
        if not own.folder.is_dir():
            yield f"own_corpora.{name}.folder: {own.folder} is not a folder"
    for name, entry in config.experiments.items():
        yield from _check(f"experiments.{name}.corpora", entry.corpora, corpora)
    yield from _check("run_on", config.run_on, corpora)
    yield from _check("news.sources", config.news.sources, CATALOG)
    yield from _check("translations.source", [config.translations.source], CATALOG)
    yield from _check("feature_analysis", config.feature_analysis, corpora)
    yield from _check("exploration", config.exploration, corpora)
    yield from _check("error_analysis", config.error_analysis, experiments)
    for name, corpus in config.corpora.items():
        yield from _check(f"corpora.{name}.source", [corpus.source], CATALOG)
        if source := corpus.submission_source:
            yield from _check(f"corpora.{name}.submission_source", [source], CATALOG)
    for name, lexicon in config.lexicons.items():
        yield from _check(f"lexicons.{name}.sources", lexicon.sources, CATALOG)
    fine_tuned = [name for name, e in config.experiments.items() if e.settings.needs().encoder]
    classifiers = _with_sweeps(config, fine_tuned)
    for name, group in config.feature_groups.items():
        yield from _check(f"feature_groups.{name}.lexicons", group.lexicons, config.lexicons)
        yield from _check(f"feature_groups.{name}.classifiers", group.classifiers, classifiers)
    for name, listing in config.listings.items():
        yield from _check(f"listings.{name}.experiment", [listing.experiment], experiments)
        yield from _check(f"listings.{name}.corpus", [listing.corpus], corpora)
    detectors = [name for name, e in config.experiments.items() if e.settings.makes_detector]
    for name, experiment in config.releases.items():
        yield from _check(f"releases.{name}", [experiment], _with_sweeps(config, detectors))
    finished = {path.parent.name for path in Path("results").glob("*/scores.csv")}
    yield from _check("report_with", config.report_with, sorted(finished - {config.study}))
    for pattern in config.only:
        if not config.matching(pattern):
            yield f"only: `{pattern}` matches no experiment"


def _broken_experiments(config: Config) -> Iterator[str]:
    # The news has no cached features, so a teacher must do without.
    teachers = [
        name
        for name, entry in config.experiments.items()
        if has_module(entry.system, "teaching") and not entry.settings.needs().features
    ]
    builds_on = {}
    for name, entry in config.experiments.items():
        key, needs = f"experiments.{name}", entry.settings.needs()
        yield from _check(f"{key}.features", needs.features, config.feature_groups)
        released = released_models() if entry.settings.makes_detector else {}
        for *earlier, last in needs.teacher_chains:
            yield from _check(f"{key}.teachers", earlier, _with_sweeps(config, teachers))
            yield from _check(f"{key}.teachers", [last], [*_using(config, entry.system), *released])
        builds_on[name] = list(needs.teachers)
        for setting, others in {**needs.runs, **needs.tuning_runs}.items():
            fitting = _using(config, others.system, others.with_setting)
            yield from _check(f"{key}.{setting}", others.experiments, fitting)
            builds_on[name] += others.experiments
        if needs.detector and config.has_experiment(needs.detector):
            yield from _check(f"{key}: its detector", [needs.detector], _using(config, "detector"))
            builds_on[name].append(needs.detector)
        if entry.revision and not (needs.encoder or needs.frozen_encoder):
            yield f"{key}.revision: the experiment has no encoder"
    try:
        TopologicalSorter(builds_on).prepare()
    except CycleError as error:
        yield f"experiments: these wait for each other: {', '.join(error.args[1])}"


def _using(config: Config, system: str, setting: str | None = None) -> list[str]:
    """Give the experiments of a system, or only those of them that have a setting set."""
    names = (
        name
        for name, entry in config.experiments.items()
        if entry.system == system and (setting is None or getattr(entry.settings, setting))
    )
    return _with_sweeps(config, names)


def _with_sweeps(config: Config, experiments: Iterable[str]) -> list[str]:
    """Add the names of their sweeps: naming one is a fault only for a job that has to run."""
    pairs = ((config.experiments[name].variant_of or name, name) for name in experiments)
    return list(dict.fromkeys(name for pair in pairs for name in pair))


def _check(key: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"{key}: `{name}` is not one of {', '.join(known)}"
