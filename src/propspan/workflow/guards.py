"""Checks that stop a study before it wastes days or reports stale results."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from pathlib import Path

from propspan.errors import UserError
from propspan.receipt import Receipt, receipt_path
from propspan.workflow.job import Job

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


def check_record(jobs: Iterable[Job]) -> None:
    """Without its record of a file, Snakemake takes the file to be up to date, whatever changed."""
    stale = [job.folder for job in jobs if _is_unrecorded(job) and _is_stale(job)]
    if stale:
        raise UserError(
            f"{stale[0]} and {len(stale) - 1} more were made with other settings, code or data, "
            f"and {SNAKEMAKE_RECORD} has no record of them, so they would pass for up to date.\n"
            "Bring the record back with `dvc checkout`, or make them anew with `--forceall`."
        )


def _is_unrecorded(job: Job) -> bool:
    receipt = receipt_path(job.folder)
    record = SNAKEMAKE_RECORD / urlsafe_b64encode(receipt.encode()).decode()
    return Path(receipt).exists() and not record.exists()


def _is_stale(job: Job) -> bool:
    receipt = Receipt.of(job.folder)
    return receipt.recipe != job.digest or any(
        Path(receipt_path(folder)).exists() and Receipt.of(folder).content != content
        for folder, content in receipt.inputs.items()
    )
