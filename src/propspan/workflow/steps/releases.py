"""From a trained detector to a released model in the package."""

from collections.abc import Iterator
from pathlib import Path

from propspan.core.errors import UserError
from propspan.data.sources.catalog import CATALOG
from propspan.detector.released import released_models
from propspan.reporting.ledger import RunName
from propspan.workflow.config import News
from propspan.workflow.job import Job, with_earlier
from propspan.workflow.step import Study, step
from propspan.workflow.steps.data import fetch_source
from propspan.workflow.steps.models import run_job, train_untuned
from propspan.workflow.steps.results import first_seed_runs, score


@step("data/{study}/probes/{release}")
def probe(study: Study, *, release: str) -> Job:
    """Count one detector's false alarms on sober prose, and on sentences that name a group."""
    run = run_job(study, *_released_run(study, release))
    return Job(
        "propspan.reporting.release.probes:probe",
        {"run": run, "gum": fetch_source(study, source="gum")},
        gpu=True,
    )


@step("data/{study}/releases/{release}")
def pack(study: Study, *, release: str) -> Job:
    """Copy one detector into the package with its model card, unless it is refused."""
    name = _released_run(study, release)
    run = run_job(study, *name)
    if fault := next(_faults_of_origin(run), None):
        raise UserError(f"releases.{release}: {fault}")
    transfers = [
        score(study, **other._asdict())
        for other in first_seed_runs(study)
        if study.config.experiment(other.experiment).system == "transfer"
        and run in run_job(study, *other).needs
    ]
    return Job(
        "propspan.reporting.release.packing:pack",
        {
            "name": release,
            "run": run,
            "score": score(study, **name._asdict()),
            "probes": probe(study, release=release),
            "transfers": transfers,
            "news": _describe(study.config.news),
        },
        exports={".": f"src/propspan/detector/models/{release}"},
    )


def _faults_of_origin(run: Job) -> Iterator[str]:
    """A released model's sources must be known, and none may have a non-commercial licence."""
    for job in with_earlier([run]):
        if (
            job.step == fetch_source.name
            and "BY-NC" in CATALOG[source := Path(job.folder).name].terms
        ):
            yield f"it learns from {source}, which is non-commercial"
        parent = job.arguments["run"].get("detector") if job.step == train_untuned.name else None
        if isinstance(parent, str) and parent not in released_models():
            yield (
                f"it starts from the folder {parent}, whose sources are unknown. "
                "Start from the experiment that made it."
            )


def _describe(news: News) -> str:
    sources = (CATALOG[name] for name in news.sources)
    credits = dict.fromkeys(f"{source.publishers}; {source.terms}" for source in sources)
    articles = f"{news.articles:,} articles" if news.articles else "all articles"
    lone = f" and {news.lone_sentences:,} lone sentences" if news.lone_sentences else ""
    return f"{articles}{lone} from {', and from '.join(credits)}"


def _released_run(study: Study, release: str) -> RunName:
    config, experiment = study.config, study.config.releases[release]
    return RunName(experiment, config.corpora_of(experiment)[0], config.seeds_of(experiment)[0])
