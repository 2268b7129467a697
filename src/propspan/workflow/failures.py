"""What to tell the user when a run ends with failed jobs."""

import re
from collections.abc import Iterable
from pathlib import Path

from propspan.core.receipt import Receipt
from propspan.workflow.job import Job

MOST_NAMED = 20


def describe_failures(jobs: Iterable[Job], since: float) -> str:
    """Repeat each cause, because the jobs that went on have pushed them off the screen."""
    logs = {job: Path(f"logs/{job.folder}.log") for job in jobs}
    failed = [
        log
        for job, log in logs.items()
        if log.exists() and log.stat().st_mtime >= since and not _succeeded(job, since)
    ]
    lines = [f"\n{log} ends with:\n  {_cause(log)}" for log in failed[:MOST_NAMED]]
    if len(failed) > MOST_NAMED:
        lines.append(f"\n... and {len(failed) - MOST_NAMED} more")
    advice = (
        "\nRun the same command again to go on. For tables of the runs that have finished, name "
        "the target `results` first and add `--config finished_only=true`."
    )
    return "\n".join([*lines, advice])


def _cause(log: Path) -> str:
    """Give our own message, or else the last line, which in a traceback names the error."""
    text = log.read_text("utf-8", errors="replace").strip()
    *earlier, message = re.split(r"^Error: ", text, flags=re.MULTILINE)
    cause = message if earlier else text.rpartition("\n")[2]
    if "%|" in cause:  # a progress bar
        return "no message: the job was killed, perhaps for lack of memory or time"
    return cause.replace("\n", "\n  ") or "nothing: the job was killed, or could not start"


def _succeeded(job: Job, since: float) -> bool:
    receipt = Receipt.find(job.folder)
    return bool(receipt and receipt.finished >= since) or job.recipe.cause_to_run() is None
