"""From predictions to scores, analyses, tables, the report and MLflow."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from propspan.core.digests import digest_of
from propspan.core.errors import UserError
from propspan.core.receipt import RECEIPT
from propspan.reporting.ledger import LEDGER, RunName, ledger_path, recorded_runs
from propspan.workflow.job import Job, with_earlier
from propspan.workflow.step import Step, Study, step
from propspan.workflow.steps.data import corpus_job
from propspan.workflow.steps.models import (
    feature_files,
    run_job,
    train,
    train_untuned,
    training_job,
)

COLLECTED = (
    "scores.csv",
    "runs.jsonl",
    "metrics.json",
    "dvc.yaml",
    "dropped.csv",
    "unfinished.csv",
    "departures.json",
)


@step("data/{study}/scores/{experiment}/{corpus}/seed-{seed}", priority=10)
def score(study: Study, *, experiment: str, corpus: str, seed: int) -> Job:
    """Score one run, write its predictions in the organisers' formats, and record it in git."""
    name = RunName(experiment, corpus, seed)
    run, training = run_job(study, *name), training_job(study, *name)
    entry = study.config.experiment(experiment)
    description = name._asdict() | {"system": entry.system} | _identity(study, name)
    return Job(
        "propspan.reporting.evaluate:evaluate",
        {
            "run": run,
            "training": training,
            "corpus": corpus_job(study, corpus),
            "description": description | {"sweep": entry.variant_of},
        },
        # `propspan keep` changes only the receipt, and the results must show that it did.
        watches=[f"{training.folder}/{RECEIPT}"],
        exports={"run.json.gz": str(ledger_path(Path(study.results), name))},
    )


@step("data/{study}/collected")
def collect(study: Study) -> Job:
    """Gather every recorded run that fits the config, whichever machine made it."""
    wanted = selected_runs(study)
    identities = {}
    apart = Study(study.config)  # Looking at a recorded run must not add its jobs to the study.
    for name in sorted({*wanted, *recorded_runs(Path(study.results))}):
        if _can_be_planned(apart, name):
            identities[str(name)] = _identity(apart, name)
    return Job(
        "propspan.reporting.collect:collect",
        {
            "results": study.results,
            "identities": identities,
            "wanted": list(map(str, wanted)),
            "possible": list(map(str, _runs_of(study, study.config.experiments))),
            "departures": study.config.departures,
        },
        defines=[sorted(identities)],
        after=[score(study, **name._asdict()) for name in runs_to_score(study)],
        watches=[f"{study.results}/{LEDGER}"],
        exports={file: f"{study.results}/{file}" for file in COLLECTED},
    )


@step("data/{study}/listings/{listing}")
def list_errors(study: Study, *, listing: str) -> Job:
    """List one run's errors with quotations, which stay out of git and DVC."""
    settings = study.config.listings[listing]
    return Job(
        "propspan.reporting.analysis.listings:list_errors",
        {"listing": settings} | _first_run(study, settings.experiment, settings.corpus),
    )


@step("data/{study}/errors/{experiment}/{corpus}")
def analyse_errors(study: Study, *, experiment: str, corpus: str) -> Job:
    """Write one run's tables and figures of errors."""
    name = RunName(experiment, corpus, study.config.seeds_of(experiment)[0])
    return Job(
        "propspan.reporting.analysis.run_errors:analyse_errors",
        {"name": str(name)} | _first_run(study, experiment, corpus),
        exports={".": f"{study.results}/errors/{experiment}/{corpus}"},
        describes=[run_job(study, *name)],
    )


@step("data/{study}/exploration/{corpus}")
def explore(study: Study, *, corpus: str) -> Job:
    """Write one corpus's tables and figures of gold spans."""
    return Job(
        "propspan.reporting.analysis.exploration:explore",
        {"corpus": corpus_job(study, corpus)},
        exports={".": f"{study.results}/exploration/{corpus}"},
        describes=[corpus_job(study, corpus)],
    )


@step("data/{study}/feature-analysis/{corpus}")
def analyse_features(study: Study, *, corpus: str) -> Job:
    """Write one corpus's table and figure of features by technique."""
    groups = study.config.feature_groups
    files = [file for group in groups for file in feature_files(study, corpus, group)]
    return Job(
        "propspan.reporting.analysis.features:analyse_features",
        {"corpus": corpus_job(study, corpus), "files": files},
        exports={".": f"{study.results}/feature-analysis/{corpus}"},
        describes=[file.job for file in files],
    )


@step("data/{study}/tables")
def tabulate(study: Study) -> Job:
    """Write each table as Markdown, CSV and LaTeX."""
    return Job(
        "propspan.reporting.tables:write_tables",
        {"results": study.results},
        after=[collect(study)],
        exports={".": f"{study.results}/tables"},
    )


@step("data/{study}/report")
def write_report(study: Study) -> Job:
    """Write the page with the verdicts, the tables and the figures."""
    analyses, others = _analysis_subjects(study), _other_results(study)
    theirs = (LEDGER, "errors", "exploration", "feature-analysis", "analyses.json", *COLLECTED)
    return Job(
        "propspan.reporting.showing:write_current_report",
        {"results": study.results, "analyses": analyses, "others": others},
        defines=list(analyses),
        after=[collect(study), *(job for job in analysis_jobs(study) if job.exports)],
        watches=[*analyses, *(f"{folder}/{name}" for folder in others for name in theirs)],
        exports={file: f"{study.results}/{file}" for file in ("report.html", "analyses.json")},
    )


@step("data/{study}/tracked", local=True)
def track(study: Study) -> Job:
    """Mirror the results into MLflow. One job does it, because parallel writers break SQLite."""
    config = study.config
    detectors = {
        f"propspan-{config.study}-{name.experiment}": run_job(study, *name)
        for name in first_seed_runs(study)
        if config.experiment(name.experiment).settings.makes_detector
        and name.corpus == config.corpora_of(name.experiment)[0]
    }
    return Job(
        "propspan.reporting.tracking.job:mirror_study",
        {"results": study.results, "detectors": detectors, "others": _other_results(study)},
        # Only a digest, because the address can hold a password.
        defines=digest_of(os.environ.get("MLFLOW_TRACKING_URI", "")),
        after=[collect(study), tabulate(study), write_report(study)],
    )


def selected_runs(study: Study) -> list[RunName]:
    """Name the runs that `only` and `only_seeds` let through."""
    seeds = study.config.only_seeds
    runs = _runs_of(study, study.config.selected)
    return [name for name in runs if seeds is None or name.seed in seeds]


def runs_to_score(study: Study) -> list[RunName]:
    """Name the selected runs, or with `finished_only` those of them that have finished here."""
    wanted = selected_runs(study)
    if study.config.finished_only:
        return [name for name in wanted if run_job(study, *name).is_finished]
    return wanted


def first_seed_runs(study: Study) -> list[RunName]:
    """Name those of the runs to score that have their experiment's first seed."""
    seeds_of = study.config.seeds_of
    return [name for name in runs_to_score(study) if name.seed == seeds_of(name.experiment)[0]]


def analysis_jobs(study: Study) -> list[Job]:
    """Give the analyses of what the selected experiments make anyway, so that one row is cheap."""
    config, first_seeds = study.config, first_seed_runs(study)
    ran = {(name.experiment, name.corpus) for name in first_seeds}
    with_errors = {name for pattern in config.error_analysis for name in config.matching(pattern)}
    groups: dict[str, set[str]] = {}
    described = set() if config.finished_only else ran
    for experiment, corpus in described:
        groups.setdefault(corpus, set()).update(config.settings_of(experiment).needs().features)
    return [
        *(
            list_errors(study, listing=name)
            for name, listing in config.listings.items()
            if (listing.experiment, listing.corpus) in ran
        ),
        *(
            analyse_errors(study, experiment=name.experiment, corpus=name.corpus)
            for name in first_seeds
            if name.experiment in with_errors
        ),
        *(explore(study, corpus=c) for c in config.redirected(config.exploration) if c in groups),
        *(
            analyse_features(study, corpus=corpus)
            for corpus in config.redirected(config.feature_analysis)
            if groups.get(corpus) == set(config.feature_groups)
        ),
    ]


def _runs_of(study: Study, experiments: Iterable[str]) -> list[RunName]:
    return [
        RunName(experiment, corpus, seed)
        for experiment in experiments
        for corpus in study.config.corpora_of(experiment)
        for seed in study.config.seeds_of(experiment)
    ]


def _first_run(study: Study, experiment: str, corpus: str) -> dict[str, Job]:
    """Give what an analysis of errors reads. The collected scores say which epoch is reported."""
    return {
        "run": run_job(study, experiment, corpus, study.config.seeds_of(experiment)[0]),
        "collected": collect(study),
        "corpus": corpus_job(study, corpus),
    }


def _identity(study: Study, name: RunName) -> dict[str, object]:
    """Give what a recorded run must agree in to count as the run that the config describes."""
    run = run_job(study, *name)
    # A definition leaves out defaults, so the settings of the runs behind it are listed in full.
    earlier = {
        job.arguments["run"]["name"]: job.arguments["settings"]
        for job in with_earlier([run])
        if job.step in (train.name, train_untuned.name)
    }
    del earlier[str(name)]
    return {
        "settings": study.config.settings_of(name.experiment),
        "earlier_settings": earlier,
        "definition": run.definition,
    }


def _can_be_planned(study: Study, name: RunName) -> bool:
    config = study.config
    corpora = config.corpora.keys() | config.own_corpora.keys()
    if name.experiment not in config.experiments or name.corpus not in corpora:
        return False
    try:
        run_job(study, *name)
    except UserError:
        return False
    return True


def _analysis_subjects(study: Study) -> dict[str, str | None]:
    """Give the folder of each analysis that the config lists, and what it must describe."""
    config, apart = study.config, Study(study.config)
    listed: list[tuple[Step[...], dict[str, str]]] = [
        *((explore, {"corpus": c}) for c in config.redirected(config.exploration)),
        *((analyse_features, {"corpus": c}) for c in config.redirected(config.feature_analysis)),
        *(
            (analyse_errors, {"experiment": experiment, "corpus": corpus})
            for pattern in config.error_analysis
            for experiment in config.matching(pattern)
            for corpus in config.corpora_of(experiment)
        ),
    ]
    subjects = {}
    for analysis, wildcards in listed:
        with suppress(UserError):  # What cannot be planned has no current analysis.
            job = analysis(apart, **wildcards)
            subjects[job.exports["."]] = job.subject
    return subjects


def _other_results(study: Study) -> list[str]:
    return [f"results/{name}" for name in study.config.report_with]
