"""A line for each stage and one progress bar, in place of Snakemake's account of every job."""

import logging
import sys
from collections import Counter
from collections.abc import Sequence

from tqdm import tqdm

from propspan.workflow.stages import STAGES

STAGE_OF_STEP = {step.name: stage for stage, steps in STAGES.items() for step in steps}


class Progress(logging.Handler):
    """Follows Snakemake's log. Stages overlap, so each gets its line when its last job ends."""

    def __init__(self, rules: Sequence[str]) -> None:
        """Take the rule of each job that is to run."""
        super().__init__()
        self.jobs = Counter(filter(None, map(STAGE_OF_STEP.get, rules)))
        self.left = self.jobs.copy()
        self.rule_of_job: dict[int, str] = {}
        self.bar = tqdm(total=len(rules), unit=" jobs", leave=False, disable=None, smoothing=0)

    def emit(self, record: logging.LogRecord) -> None:
        fields = vars(record)
        if fields.get("event") == "job_info":
            self.rule_of_job[fields["jobid"]] = fields["rule_name"]
        elif fields.get("event") == "job_finished":
            self.bar.update()
            if stage := STAGE_OF_STEP.get(self.rule_of_job.get(fields["job_id"], "")):
                self.left[stage] -= 1
                if not self.left[stage]:
                    jobs = "1 job" if self.jobs[stage] == 1 else f"{self.jobs[stage]} jobs"
                    self.bar.write(f"Finished {stage}: {jobs}", sys.stderr)
            if self.bar.n == self.bar.total:
                self.bar.close()
