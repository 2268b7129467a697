# From download to tracked result tables. `snakemake --list-target-rules` names the stages.
# What each job reads, writes and runs is declared in src/propspan/workflow/steps.

from snakemake.utils import min_version

min_version("9.27")


configfile: "config.yaml"


include: "rules/study.smk"
include: "rules/common.smk"
include: "rules/jobs.smk"
include: "rules/stages.smk"


rule all:
    """Every stage. The models count too, so committed scores alone are not done."""
    default_target: True
    input:
        stage(lambda: plan.jobs),
