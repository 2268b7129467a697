# Answers Snakemake's questions about a step, from the jobs that the step describes.

import os
import re
import sys

from propspan.workflow.stamps import SUFFIX, recipe_path, stamp_of, write_recipe
from propspan.workflow.steps import results

ENVIRONMENT = "../envs/propspan.yaml"
THREADS_ON_A_CLUSTER = 4
NUMBERS = ("seed", "shard")
SHOWN_IN_SNAKEMAKE_REPORT = {"write_report": "report.html", "tabulate": "tables/overview.csv"}


def job_of(step, wildcards):
    values = {key: int(value) if key in NUMBERS else value for key, value in wildcards.items()}
    with faults_as_messages():
        return step(plan.study, **values)


def recipe_of(step, wildcards):
    """A recipe that has just been written makes Snakemake run its job, unless it is ancient."""
    job = job_of(step, wildcards)
    path = recipe_path(job, workflow.dryrun)
    if workflow.is_main_process:
        write_recipe(job, path, is_forced(job))
    elif step.name in workflow.dag_settings.allowed_rules and not os.path.exists(path):
        sys.exit("This job's settings or code were edited after Snakemake started. Run it again.")
    return ancient(path) if job.is_finished else path


def is_forced(job):
    """Only what the user named: the jobs after it run only if their inputs come out changed."""
    asked = workflow.dag_settings
    named = {*asked.forcerun, *(asked.targets if asked.forcetargets else ())}
    return asked.forceall or job.step in named or stamp_of(job) in map(os.path.relpath, named)


def stamps_before(step, wildcards):
    """The jobs that it reads and, for a training that has yet to run, the checks."""
    job = job_of(step, wildcards)
    checks = [plan.preflight] if step.costly and not job.is_finished else []
    return [stamp_of(each) for each in job.needs + checks]


def outputs_of(step):
    stamp = touch(folder_of(step) + SUFFIX)
    if shown := SHOWN_IN_SNAKEMAKE_REPORT.get(step.name):
        return [stamp, report(update(f"{plan.study.results}/{shown}"), category="Results")]
    return [stamp]


def folder_of(step):
    return step.folder.replace("{study}", plan.config.study)


def constraints_of(step):
    """`train` and `tune` write the same folders, each for the experiments that end with it."""
    patterns = {name: r"\d+" if name in NUMBERS else r"[\w.-]+" for name in step.wildcards}
    if step.name in ("train", "tune"):
        entries = plan.config.experiments.items()
        names = [name for name, entry in entries if entry.tunes == (step.name == "tune")]
        patterns["experiment"] = "|".join(map(re.escape, names)) or "$^"
    return patterns


def threads_of(step):
    """Small models take one core each. The others share the cores evenly among the GPUs."""

    def threads(wildcards):
        job = job_of(step, wildcards)
        if not job.gpu or (step.costly and not job.load):
            return 1
        if workflow.non_local_exec or workflow.remote_exec:
            return THREADS_ON_A_CLUSTER
        return max(1, workflow.cores // (workflow.global_resources.get("gpu").value or 1))

    return threads


def gpus_of(step):
    return lambda wildcards: int(job_of(step, wildcards).gpu)


def function_of(step):
    return lambda wildcards: job_of(step, wildcards).function


def stage(jobs):
    """The inputs of a target. Its jobs are planned only if it is named."""

    def stamps(wildcards):
        with faults_as_messages():
            if workflow.is_main_process:
                stamp_finished(jobs())
            return [stamp_of(job) for job in jobs()]

    return stamps


def classifier_scores():
    names = {name for group in plan.config.feature_groups.values() for name in group.classifiers}
    return [j for j in plan.of(results.score) if j.arguments["description"]["experiment"] in names]
