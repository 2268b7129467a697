# One rule for each step of src/propspan/workflow/steps, under the step's name.

from functools import partial

from propspan.workflow.step import STEPS

EXECUTE = "python -m propspan.workflow.execute {input.recipe:q} {resources.gpu}"
TO_LOG = "> {log:q} 2>&1" if IS_QUIET else "2>&1 | tee {log:q}"

for step in STEPS.values():

    rule:
        name:
            step.name
        input:
            recipe=partial(recipe_of, step),
            earlier_jobs=partial(stamps_before, step),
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
            f"{EXECUTE} {TO_LOG}"
