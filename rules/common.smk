# Ties the rules to the plan, which knows each job's inputs and recipe by the job's folder.

import os
import sys
import time
from contextlib import contextmanager
from functools import cache

from propspan.core.errors import UserError
from propspan.core.receipt import receipt_path
from propspan.workflow import guards
from propspan.workflow.config import has_module
from propspan.workflow.plan import Plan
from propspan.workflow.state import describe_failures
from propspan.workflow.validation import read_config


@contextmanager
def faults_as_messages():
    try:
        yield
    except UserError as error:
        sys.exit(str(error))


with faults_as_messages():
    plan = Plan(read_config(config))
layout = plan.layout

# Jobs use the Python that runs Snakemake, whether or not its environment is activated.
os.environ.update(PATH=os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()]))

ENVIRONMENT = "../envs/propspan.yaml"
EXECUTE = "python -m propspan.workflow.execute <<< {params.recipe:q} 2>&1 | tee {log:q}"
EXECUTE_ON_GPU = EXECUTE.replace("<<<", "{resources.gpu} <<<")
THREADS_ON_A_CLUSTER = 4
STARTED = time.time()


wildcard_constraints:
    source=r"[\w-]+",
    corpus=r"[\w-]+",
    lexicon=r"[\w-]+",
    encoder=r"[\w-]+",
    experiment=r"[\w-]+",
    teachers=r"[\w-]+",
    listing=r"[\w-]+",
    release=r"[\w-]+",
    collection=r"[\w-]+",
    seed=r"\d+",
    shard=r"\d+",


def folder_and_receipt(pattern):
    return [directory(pattern), receipt_path(pattern)]


def products_of(jobs):
    """Receipts decide what reruns. Folders need only exist, so their times do not matter."""
    jobs = list(dict.fromkeys(jobs))
    folders = [ancient(job.folder) for job in jobs if not job.publish_in]
    return [receipt_path(job.folder) for job in jobs] + folders


@cache
def check_once():
    """Called while the graph is built: only then is --forceall known, and dry runs get here too."""
    if workflow.is_main_process:
        with faults_as_messages():
            guards.check_own_corpora(plan.jobs.values())
            if not workflow.dag_settings.forceall:
                guards.check_record(plan.jobs.values())


def inputs_of(pattern):
    def inputs(wildcards):
        check_once()
        return products_of(plan.jobs[pattern.format(**wildcards)].needs)

    return inputs


def recipe_of(pattern):
    return lambda wildcards: plan.jobs[pattern.format(**wildcards)].recipe


def log_of(pattern):
    return f"logs/{pattern}.log"


def experiments_that(tune):
    """A wildcard constraint. A system that tunes makes its run in two jobs, and any other in one."""
    entries = plan.config.experiments.items()
    return "|".join(name for name, e in entries if has_module(e.system, "tuning") == tune) or "$^"


def has_setting(wildcards, name):
    return hasattr(plan.config.experiments[wildcards.experiment].settings, name)


def cores_per_gpu(wildcards):
    """If each job took all cores, only one GPU would ever be busy."""
    if workflow.non_local_exec or workflow.remote_exec:
        return THREADS_ON_A_CLUSTER
    return max(1, workflow.cores // (workflow.global_resources.get("gpu").value or 1))


locks = []


onstart:
    needs_gpu = any(job.resources.get("gpu") for job in workflow.dag.needrun_jobs())
    with faults_as_messages():
        locks.append(guards.lock_study(plan.config.study))
        if plan.config.require_gpu and needs_gpu and not workflow.non_local_exec:
            guards.check_gpu()
    guards.discard_spare_results(plan.jobs.values())
    # With its rate limit, Snakemake wakes once a second for each job that has ever finished, and
    # so takes a core from the trainings. Only a cluster needs the limit.
    if not workflow.non_local_exec:
        workflow.scheduler.job_rate_limiter = None


onsuccess:
    guards.discard_spare_results(plan.jobs.values())


onerror:
    guards.discard_spare_results(plan.jobs.values())
    logger.error(describe_failures(plan.jobs.values(), STARTED))
