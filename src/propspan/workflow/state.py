"""What the files on disk say of a study's jobs."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from propspan.core.receipt import Receipt, receipt_path
from propspan.workflow.job import Job

MOST_NAMED = 20


def has_receipt(job: Job) -> bool:
    return Path(receipt_path(job.folder)).exists()


def is_stale(job: Job) -> bool:
    """Whether its receipt names another recipe, or other inputs than those that exist now."""
    receipt = Receipt.of(job.folder)
    return receipt.recipe != job.digest or any(
        Path(receipt_path(folder)).exists() and Receipt.of(folder).content != content
        for folder, content in receipt.inputs.items()
    )


@cache
def is_finished(job: Job) -> bool:
    """Whether it and every job before it stand as the study wants them."""
    exists = has_receipt(job) and Path(job.publish_in or job.folder).is_dir()
    return exists and not is_stale(job) and all(map(is_finished, job.needs))


def describe_failures(jobs: Iterable[Job], since: float) -> str:
    """The causes once more, because the jobs that went on have pushed them off the screen."""
    logs = (Path(f"logs/{job.folder}.log") for job in jobs if not has_receipt(job))
    failed = [log for log in logs if log.exists() and log.stat().st_mtime >= since]
    lines = [f"\n{log} ends with:\n  {_cause(log)}" for log in failed[:MOST_NAMED]]
    if len(failed) > MOST_NAMED:
        lines.append(f"\n... and {len(failed) - MOST_NAMED} more")
    advice = (
        "\nRun the same command again to go on. For tables of the runs that have finished, name "
        "the target `results` first and add `--config finished_only=true`."
    )
    return "\n".join([*lines, advice])


def _cause(log: Path) -> str:
    """Our own message, or else the last line, which in a traceback names the error."""
    text = log.read_text("utf-8", errors="replace").strip()
    *earlier, message = re.split(r"^Error: ", text, flags=re.MULTILINE)
    cause = message if earlier else text.rpartition("\n")[2]
    if "%|" in cause:  # a progress bar
        return "no message: the job was killed, perhaps for lack of memory or time"
    return cause.replace("\n", "\n  ") or "nothing: the job was killed, or could not start"
