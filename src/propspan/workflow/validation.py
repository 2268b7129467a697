"""Checking a config against its schema, and that each name in it refers to something."""

from collections.abc import Collection, Iterator, Mapping
from fnmatch import fnmatchcase
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.workflow.config import Config, has_module


def read_config(values: Mapping[str, Any]) -> Config:
    """Check Snakemake's merged config, and report all faults at once, each with its key."""
    try:
        config = Config.model_validate(values)
        faults = [*_broken_references(config), *_broken_experiments(config)]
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
    for name, own in config.own_corpora.items():
        if name in config.corpora:
            yield f"own_corpora.{name}: a published corpus has this name"
        if not own.folder.is_dir():
            yield f"own_corpora.{name}.folder: {own.folder} is not a folder"
    for name, entry in config.experiments.items():
        yield from _check(f"experiments.{name}.corpora", entry.corpora, corpora)
    yield from _check("run_on", config.run_on, corpora)
    yield from _check("news.sources", config.news.sources, CATALOG)
    yield from _check("feature_analysis", config.feature_analysis, corpora)
    yield from _check("exploration", config.exploration, corpora)
    yield from _check("error_analysis", config.error_analysis, config.experiments)
    for name, corpus in config.corpora.items():
        yield from _check(f"corpora.{name}.source", [corpus.source], CATALOG)
        if source := corpus.submission_source:
            yield from _check(f"corpora.{name}.submission_source", [source], CATALOG)
    for name, lexicon in config.lexicons.items():
        yield from _check(f"lexicons.{name}.sources", lexicon.sources, CATALOG)
    classifiers = _using(config, "sentence_classifier")
    for name, group in config.feature_groups.items():
        yield from _check(f"feature_groups.{name}.lexicons", group.lexicons, config.lexicons)
        yield from _check(f"feature_groups.{name}.classifiers", group.classifiers, classifiers)
    for name, listing in config.listings.items():
        yield from _check(f"listings.{name}.experiment", [listing.experiment], config.experiments)
        yield from _check(f"listings.{name}.corpus", [listing.corpus], corpora)
    for name, experiment in config.releases.items():
        yield from _check(f"releases.{name}", [experiment], _using(config, "detector"))
    finished = {path.parent.name for path in Path("results").glob("*/scores.csv")}
    yield from _check("report_with", config.report_with, sorted(finished - {config.study}))
    for pattern in config.only:
        if not any(fnmatchcase(name, pattern) for name in config.experiments):
            yield f"only: `{pattern}` matches no experiment"


def _broken_experiments(config: Config) -> Iterator[str]:
    # The news has no cached features, so a teacher must do without.
    able = [
        name
        for name, entry in config.experiments.items()
        if has_module(entry.system, "teaching") and not getattr(entry.settings, "features", [])
    ]
    span_models = _using(config, "span_enumeration")
    on_halves = [name for name in span_models if config.experiments[name].settings.leave_out_half]
    builds_on = {}
    for name, entry in config.experiments.items():
        key = f"experiments.{name}"
        groups, teachers, members = (
            getattr(entry.settings, setting, []) for setting in ("features", "teachers", "members")
        )
        yield from _check(f"{key}.features", groups, config.feature_groups)
        yield from _check(f"{key}.members", members, _using(config, "span_marker"))
        yield from _check(f"{key}.teachers", teachers[:-1], able)
        yield from _check(f"{key}.teachers", teachers[-1:], _using(config, entry.system))
        yield from _check(f"{key}.proposers", getattr(entry.settings, "proposers", []), on_halves)
        if proposer := getattr(getattr(entry.settings, "tuning", None), "proposer", None):
            yield from _check(f"{key}.tuning.proposer", [proposer], span_models)
        builds_on[name] = [*teachers, *members]
    try:
        TopologicalSorter(builds_on).prepare()
    except CycleError as error:
        yield f"experiments: these wait for each other: {', '.join(error.args[1])}"


def _using(config: Config, system: str) -> list[str]:
    return [name for name, entry in config.experiments.items() if entry.system == system]


def _check(key: str, names: list[str], known: Collection[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            yield f"{key}: `{name}` is not one of {', '.join(known)}"
