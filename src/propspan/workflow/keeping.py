"""Keeping finished runs through a change of code that cannot affect them."""

import time
from dataclasses import dataclass, field

from propspan.core.receipt import Kept, Receipt
from propspan.workflow.execute import execute
from propspan.workflow.guards import lock_study
from propspan.workflow.job import Job, with_earlier
from propspan.workflow.plan import Plan
from propspan.workflow.provenance import git_commit
from propspan.workflow.recipe import Cause


@dataclass
class KeepOutcome:
    """What became of the finished jobs that were out of date."""

    kept: dict[str, list[str]] = field(default_factory=dict)
    """Each folder, with the modules whose change it was kept through."""
    refused: dict[str, str] = field(default_factory=dict)
    """Each folder, with the reason why it has to run again."""


def keep_finished(plan: Plan) -> KeepOutcome:
    """Accept the current code for each finished training whose settings and data are unchanged.

    Corpora, lexicons and counted features are cheap, so those are made again and not taken on
    trust. If the new code makes other data, the runs on that data cannot be kept.
    """
    outcome, commit, costly = KeepOutcome(), git_commit(), set(plan.costly)
    current: set[Job] = set()
    lock = lock_study(plan.config.study)
    try:
        for job in with_earlier([job for job in plan.costly if Receipt.find(job.folder)]):
            cause, is_ready = job.recipe.cause_to_run(), current.issuperset(job.needs)
            if job not in costly:
                if is_ready and cause:
                    execute(job.recipe)
                cause = None
            elif is_ready and cause is Cause.CODE:
                outcome.kept[job.folder] = _accept_code(job, commit)
                cause = None
            if is_ready and not cause:
                current.add(job)
            elif job in costly and cause is not Cause.NEW:
                is_own_cause = cause and cause is not Cause.CODE
                outcome.refused[job.folder] = str(cause if is_own_cause else Cause.DATA)
    finally:
        lock.release()
    return outcome


def _accept_code(job: Job, commit: str | None) -> list[str]:
    receipt = Receipt.of(job.folder)
    modules = job.recipe.changed_modules(receipt)
    kept = [*receipt.kept, Kept(modules=modules, commit=commit, time=time.time())]
    receipt.model_copy(update={"code": job.recipe.code, "kept": kept}).save(job.folder)
    return modules
