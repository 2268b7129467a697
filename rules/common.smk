"""Ties the rules to the plan, which knows each job's inputs and recipe by the job's folder."""

import os
import sys

from propspan.errors import UserError
from propspan.receipt import Receipt, receipt_path
from propspan.workflow import guards
from propspan.workflow.config import read_config
from propspan.workflow.plan import Plan

try:
    plan = Plan(read_config(config))
except UserError as error:
    sys.exit(str(error))
layout = plan.layout

# Jobs use the Python that runs Snakemake, whether or not its environment is activated.
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])

ENVIRONMENT = "../envs/propspan.yaml"
EXECUTE = "python -m propspan.workflow.execute <<< {params.recipe:q} 2>&1 | tee {log:q}"


wildcard_constraints:
    source=r"[\w-]+",
    corpus=r"[\w-]+",
    lexicon=r"[\w-]+",
    encoder=r"[\w-]+",
    experiment=r"[\w-]+",
    seed=r"\d+",


def folder_and_receipt(pattern):
    return [directory(pattern), receipt_path(pattern)]


def products_of(jobs):
    """Receipts decide what reruns. Folders need only exist, so their times do not matter."""
    jobs = list(dict.fromkeys(jobs))
    folders = [ancient(job.folder) for job in jobs if not job.publish_in]
    return [receipt_path(job.folder) for job in jobs] + folders


def inputs_of(pattern):
    return lambda wildcards: products_of(plan.jobs[pattern.format(**wildcards)].needs)


def recipe_of(pattern):
    return lambda wildcards: plan.jobs[pattern.format(**wildcards)].recipe


def log_of(pattern):
    return f"logs/{pattern}.log"


def fine_tunes(wildcards):
    return hasattr(plan.config.experiments[wildcards.experiment].settings, "encoder")


onstart:
    needs_gpu = any(job.resources.get("gpu") for job in workflow.dag.needrun_jobs())
    if plan.config.require_gpu and needs_gpu and not workflow.non_local_exec:
        try:
            guards.check_gpu()
        except UserError as error:
            sys.exit(str(error))
