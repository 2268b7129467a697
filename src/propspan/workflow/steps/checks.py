"""The job that every training waits for, so that a study fails at its start or not at all."""

import time

from propspan.workflow.estimates import workload_of
from propspan.workflow.job import Job, with_earlier
from propspan.workflow.step import Study, step
from propspan.workflow.steps import data
from propspan.workflow.steps.results import track


@step("data/{study}/preflight", local=True, priority=100)
def preflight(study: Study) -> Job:
    """Fetch the encoders, and check the settings against them and the disk against the runs."""
    pending = [job for job in with_earlier([track(study)]) if not job.is_finished]
    reads_files = {each.name for each in (*data.CORPUS_STEPS, data.build_lexicon)}
    return Job(
        "propspan.workflow.preflight:check",
        {
            "workloads": [workload_of(job, study.config) for job in pending if job.load],
            "preconditions": [list(call) for job in pending for call in job.preconditions.items()],
        },
        # The disk and the cache of encoders are the machine's, so an earlier check proves nothing.
        defines=time.time(),
        after=[job for job in pending if job.step in reads_files],
    )
