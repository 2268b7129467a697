"""Checks that Snakemake's own process makes before it starts any job."""

from collections import Counter

from filelock import BaseFileLock, FileLock, Timeout

from propspan.core.errors import UserError
from propspan.data.corpora.own.corpus import read_own
from propspan.workflow.plan import Plan
from propspan.workflow.steps.data import build_own_corpus


def check_gpu() -> None:
    """Stop unless a GPU really works, and name the cause and the ways out."""
    from propspan.nn.device import gpu_fault  # slow, and only the full study needs it

    if fault := gpu_fault():
        raise UserError(
            f"This study takes days on a GPU, and this machine has none that works.\n{fault}\n"
            "  --configfile studies/sample.yaml   every stage on invented data, in minutes\n"
            "  --configfile studies/cpu.yaml      the real data at a budget for two cores\n"
            "  --config require_gpu=false         this study all the same"
        )


def lock_study(study: str) -> BaseFileLock:
    """Take a lock that ends with its process, so that a killed run leaves none behind."""
    lock = FileLock(f".snakemake/{study}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"Another Snakemake is running the study {study} in this folder.") from None
    return lock


def check_own_corpora(plan: Plan) -> None:
    """Read the user's corpora, so that a dry run finds their faults too."""
    for job in plan.of(build_own_corpus):
        if not job.is_finished:
            read_own(job.arguments["settings"])


def describe_code_changes(plan: Plan) -> str | None:
    """Name the edited modules for which finished work would be done again, if there are any."""
    jobs = Counter(module for _, modules in plan.code_changes() for module in modules)
    if not jobs:
        return None
    return "\n".join(
        [
            "Finished jobs will run again because their code changed:",
            *(f"  {module} (jobs: {count})" for module, count in jobs.most_common()),
            "If the change cannot affect their results, first run `propspan keep` with the same "
            "--configfile and --config.",
        ]
    )
