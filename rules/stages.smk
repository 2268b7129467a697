# The targets that a user can name: `snakemake features --cores all`.

from propspan.workflow.stages import STAGES


localrules:
    detection,


rule download:
    """Fetch and verify every source, and the encoders of the jobs that are left."""
    input:
        stage(lambda: [*plan.of(*STAGES["download"]), plan.preflight]),


rule corpora:
    """Read the corpora, split them, and drop leaks between the splits."""
    input:
        stage(lambda: plan.of(*STAGES["corpora"])),


rule lexicons:
    """Read the lexicons and check their row counts."""
    input:
        stage(lambda: plan.of(*STAGES["lexicons"])),


rule argumentation:
    """Fine-tune and score the classifiers whose vectors are the argumentation features."""
    input:
        stage(classifier_scores),


rule features:
    """Compute every feature that an experiment uses."""
    input:
        stage(lambda: plan.of(*STAGES["features"])),


rule training:
    """Train every experiment on each of its corpora, with each seed."""
    input:
        stage(lambda: plan.of(*STAGES["training"])),


rule scoring:
    """Score every run, and record it under results/."""
    input:
        stage(lambda: plan.of(*STAGES["scoring"])),


rule analysis:
    """Describe the corpora, the features and the systems' errors."""
    input:
        stage(lambda: plan.analyses),


rule results:
    """Gather the scores, and write the papers' tables and the report."""
    input:
        stage(lambda: plan.of(*STAGES["results"])),


rule tracking:
    """Mirror the results into MLflow."""
    input:
        stage(lambda: plan.of(*STAGES["tracking"])),


rule release:
    """Pack the detectors that `releases` names into the package."""
    input:
        stage(plan.releases),


rule detection:
    """Run a detector over each of `collections`. It fails at the end if an input was left out."""
    input:
        stage(plan.detections),
    log:
        f"logs/data/{plan.config.study}/detection.log",
    conda:
        ENVIRONMENT
    params:
        faults=lambda wildcards: [f"{job.folder}/unreadable.txt" for job in plan.detections()],
    shell:
        "cat {params.faults:q} < /dev/null | tee {log:q} >&2; test ! -s {log:q}"
