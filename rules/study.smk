# Reads the config, plans the study, and guards its run.

import os
import sys
import time
from contextlib import contextmanager

from snakemake.settings.enums import Quietness

from propspan.core.errors import UserError
from propspan.workflow import guards
from propspan.workflow.config_files import refuse_repeated_keys
from propspan.workflow.failures import describe_failures
from propspan.workflow.plan import Plan
from propspan.workflow.progress import Progress
from propspan.workflow.stamps import stamp_finished
from propspan.workflow.validation import read_config

STARTED = time.time()
IS_QUIET = Quietness.RULES in (workflow.output_settings.quiet or ())
locks = []


@contextmanager
def faults_as_messages():
    try:
        yield
    except UserError as error:
        sys.exit(str(error))


with faults_as_messages():
    refuse_repeated_keys(workflow.configfiles)
    plan = Plan(read_config(config))
    if workflow.is_main_process:
        guards.check_own_corpora(plan)
        stamp_finished(plan.jobs)
        if changes := guards.describe_code_changes(plan):
            logger.warning(changes)

# Jobs use the Python that runs Snakemake, whether or not its environment is activated.
os.environ.update(PATH=os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]))


onstart:
    needs_gpu = any(job.resources.get("gpu") for job in workflow.dag.needrun_jobs())
    with faults_as_messages():
        locks.append(guards.lock_study(plan.config.study))
        if plan.config.require_gpu and needs_gpu and not workflow.non_local_exec:
            guards.check_gpu()
    if IS_QUIET:
        for handler in logger.handlers:
            if handler.name == "DefaultStreamHandler":
                handler.setLevel("WARNING")
        logger.addHandler(Progress([job.rule.name for job in workflow.dag.needrun_jobs()]))
    # With a rate limit, Snakemake wakes once a timespan for each job that has ever finished, and so
    # takes a core from the trainings. --max-jobs-per-timespan cannot turn the limit off, and with a
    # long timespan Snakemake waits that long before it exits. Only a cluster needs the limit.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None


onerror:
    logger.error(describe_failures(plan.study.jobs.values(), STARTED))
