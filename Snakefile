# From download to tracked result tables. `snakemake --list-target-rules` names the stages.

from snakemake.utils import min_version

min_version("9.27")


configfile: "config.yaml"


include: "rules/common.smk"
include: "rules/download.smk"
include: "rules/corpora.smk"
include: "rules/lexicons.smk"
include: "rules/argumentation.smk"
include: "rules/features.smk"
include: "rules/training.smk"
include: "rules/scoring.smk"
include: "rules/analysis.smk"
include: "rules/results.smk"
include: "rules/tracking.smk"
include: "rules/release.smk"
include: "rules/detection.smk"


rule all:
    """Every stage. The models are named too, so committed scores alone do not count as done."""
    default_target: True
    input:
        products_of(plan.study),
        rules.analysis.input,
        rules.results.input,
