"""Notes on how the runs behind some scores came about, as far as that limits comparing them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from propspan.detector.outputs.display import counted
from propspan.reporting.results import Results
from propspan.reporting.studies import Outcome, RunRecord, corpus_digest_of, identity_of

Versions = Callable[[RunRecord], dict[str, str]]
"""Reads from a run the version of each thing of one kind that it used."""


def notes_on_runs(outcomes: Iterable[Outcome]) -> list[str]:
    """Thresholds set by hand, runs kept through a change of code, and versions that differ."""
    runs = list({identity_of(run): run for each in outcomes for run in each.runs}.values())
    return [
        *_thresholds_set_by_hand(runs),
        *_kept(runs),
        *_differences(runs, "digest", lambda run: {run["corpus"]: corpus_digest_of(run)}),
        *_differences(runs, "commit", lambda run: run.get("encoders") or {}),
        *_differences(runs, "version", lambda run: run.get("libraries") or {}),
        *_unrecorded(runs),
    ]


def departures_by_study(studies: Sequence[Results]) -> dict[str, list[str]]:
    """Each study's departures and unfinished runs. A shared departure stands under the first."""
    notes: dict[str, list[str]] = {study.name: [] for study in studies}
    for text in dict.fromkeys(text for study in studies for text in study.departures):
        first, *others = (study.name for study in studies if text in study.departures)
        notes[first].append(f"{text} So too in {', '.join(others)}." if others else text)
        for name in others:
            notes[name].append(f"The notes under {first} that name {name} hold here too.")
    return {s.name: [*dict.fromkeys(notes[s.name]), *note_on_unfinished(s)] for s in studies}


def note_on_unfinished(study: Results, shown: set[tuple[str, str]] | None = None) -> list[str]:
    """Name the study's unfinished runs: those of the shown experiments and corpora, or all."""
    seeds = defaultdict(list)
    for experiment, corpus, seed in study.unfinished:
        # A sweep's variant is shown under the name before its two hyphens too.
        rows = {(experiment, corpus), (experiment.partition("--")[0], corpus)}
        if shown is None or rows & shown:
            seeds[f"{experiment}/{corpus}"].append(seed)
    names = [
        f"{name}/seed-{missing[0]}" if len(missing) == 1 else f"{name} ({len(missing)} seeds)"
        for name, missing in seeds.items()
    ]
    return [f"Unfinished, and left out: {', '.join(names)}."] if names else []


def _thresholds_set_by_hand(runs: Sequence[RunRecord]) -> Iterator[str]:
    by_value = defaultdict(list)
    for run in runs:
        settings, tuning = run["settings"], run["settings"].get("tuning") or {}
        threshold = settings.get("threshold") or tuning.get("threshold")
        if threshold and "threshold-" not in run["experiment"].partition("--")[2]:
            by_value[f"The threshold was set by hand to {threshold}"].append(run)
        if least := tuning.get("least_threshold"):
            by_value[f"The threshold was kept at {least} or more by hand"].append(run)
        if settings.get("proposers"):
            value = settings["candidate_threshold"]
            by_value[f"The threshold on training candidates was set by hand to {value}"].append(run)
    for statement, group in by_value.items():
        yield f"{statement} for {'every row' if len(group) == len(runs) else _names(group)}."


def _kept(runs: Sequence[RunRecord]) -> Iterator[str]:
    by_change = defaultdict(list)
    for run in runs:
        if changes := run.get("kept"):
            modules = sorted({module for change in changes for module in change["modules"]})
            by_change[", ".join(modules)].append(run)
    for changed, group in by_change.items():
        yield f"Kept, and not trained again, through a change to {changed}: {_names(group)}."


def _differences(runs: Sequence[RunRecord], kind: str, read: Versions) -> Iterator[str]:
    found: dict[str, dict[str, list[RunRecord]]] = defaultdict(lambda: defaultdict(list))
    for run in runs:
        for name, version in read(run).items():
            found[name.partition("@")[0]][version].append(run)
    for name, versions in sorted(found.items()):
        if len(versions) > 1:
            *rarer, commonest = sorted(versions, key=lambda version: len(versions[version]))
            listed = "; ".join(f"{version} for {_names(versions[version])}" for version in rarer)
            rest = counted(len(versions[commonest]), "other run")
            yield f"The runs differ in the {kind} of {name}: {listed}; {commonest} for {rest}."


def _unrecorded(runs: Sequence[RunRecord]) -> Iterator[str]:
    """Older runs name no versions. Beside runs that do, they could pass for being alike."""
    older = sum(not run.get("libraries") for run in runs)
    if 0 < older < len(runs):
        yield f"Encoders' commits and libraries' versions are unknown for {counted(older, 'run')}."


def _names(runs: Iterable[RunRecord]) -> str:
    return ", ".join(dict.fromkeys(run["experiment"] for run in runs))
