# One rule for each step of src/propspan/workflow/steps, under the step's name.

import re
from functools import partial

from propspan.workflow.stamps import SUFFIX, recipe_path, stamp_of, write_recipe
from propspan.workflow.step import STEPS

ENVIRONMENT = "../envs/propspan.yaml"
THREADS_ON_A_CLUSTER = 4
NUMBERS = ("seed", "shard")
SHOWN_IN_SNAKEMAKE_REPORT = {"write_report": "report.html", "tabulate": "tables/overview.csv"}


def job_of(step, wildcards):
    values = {key: int(value) if key in NUMBERS else value for key, value in wildcards.items()}
    with faults_as_messages():
        return step(plan.study, **values)


def inputs_of(step, wildcards):
    """The recipe, the jobs that it reads, and for a training that has yet to run, the checks."""
    job = job_of(step, wildcards)
    if workflow.is_main_process:
        forcing = workflow.dag_settings
        write_recipe(job, forced=bool(forcing.forceall or forcing.forcetargets or forcing.forcerun))
    checks = [plan.preflight] if step.costly and not job.is_finished else []
    recipe = ancient(recipe_path(job)) if job.is_finished else recipe_path(job)
    return [recipe, *map(stamp_of, job.needs + checks)]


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


for step in STEPS.values():

    rule:
        name:
            step.name
        input:
            partial(inputs_of, step),
        output:
            outputs_of(step),
        log:
            f"logs/{folder_of(step)}.log",
        wildcard_constraints:
            **constraints_of(step),
        priority: step.priority
        localrule: step.local
        conda:
            ENVIRONMENT
        threads: threads_of(step)
        resources:
            gpu=gpus_of(step),
        params:
            runs=function_of(step),
        shell:
            "python -m propspan.workflow.execute {input[0]:q} {resources.gpu} 2>&1 | tee {log:q}"
