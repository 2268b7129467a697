rule training:
    """Train every experiment on each of its corpora, with each seed."""
    input:
        products_of(plan.under(layout.run)),


rule train:
    """Train one experiment on one corpus with one seed."""
    input:
        inputs_of(layout.run),
    output:
        folder_and_receipt(layout.run),
    log:
        log_of(layout.run),
    conda:
        ENVIRONMENT
    # Models on cached features are small: several at once beat one on all cores.
    threads: lambda wildcards: workflow.cores if fine_tunes(wildcards) else 1
    resources:
        gpu=lambda wildcards: int(fine_tunes(wildcards)),
    params:
        recipe=recipe_of(layout.run),
    shell:
        EXECUTE
