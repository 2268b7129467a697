"""Checks that stop a study before it wastes days or reports stale results."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from propspan.core.errors import UserError
from propspan.core.receipt import receipt_path
from propspan.data.corpora.own.corpus import read_own
from propspan.workflow.job import Job
from propspan.workflow.scratch import discard_if_recorded
from propspan.workflow.state import has_receipt, is_finished, is_stale

SNAKEMAKE_RECORD = Path(".snakemake/metadata")


def check_gpu() -> None:
    import torch  # slow, and only a real run of the full study needs it

    if not torch.cuda.is_available():
        raise UserError(
            "This study takes days on a GPU, and this machine has none that torch can use.\n"
            "  --configfile studies/sample.yaml   every stage on invented data, in minutes\n"
            "  --configfile studies/cpu.yaml      the real data at a budget for two cores\n"
            "  --config require_gpu=false         this study all the same"
        )


def lock_study(study: str) -> BaseFileLock:
    """Unlike Snakemake's lock, this one ends with its process, so a killed run leaves none."""
    lock = FileLock(f".snakemake/{study}.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise UserError(f"Another Snakemake is running the study {study} in this folder.") from None
    return lock


def check_own_corpora(jobs: Iterable[Job]) -> None:
    """Their jobs would find the faults too, but by then others could be training."""
    for job in jobs:
        if job.function.endswith(":build_own_corpus") and not is_finished(job):
            read_own(job.arguments["settings"])


def check_record(jobs: Iterable[Job]) -> None:
    """Without its record of a file, Snakemake takes the file to be up to date, whatever changed."""
    stale = [job.folder for job in jobs if _is_unrecorded(job) and is_stale(job)]
    if stale:
        raise UserError(
            f"{stale[0]} and {len(stale) - 1} more were made with other settings, code or data, "
            f"and {SNAKEMAKE_RECORD} has no record of them, so they would pass for up to date.\n"
            "Bring the record back with `dvc checkout`, or make them anew with `--forceall`."
        )


def discard_spare_results(jobs: Iterable[Job]) -> None:
    """Or a forced job would publish its old result again."""
    for job in jobs:
        discard_if_recorded(job.folder, _record_of(job))


def _is_unrecorded(job: Job) -> bool:
    return has_receipt(job) and not _record_of(job).exists()


def _record_of(job: Job) -> Path:
    return SNAKEMAKE_RECORD / urlsafe_b64encode(receipt_path(job.folder).encode()).decode()
