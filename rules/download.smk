rule download:
    """Fetch and verify every source."""
    input:
        products_of(plan.under(layout.source)),


rule fetch_source:
    """Fetch one source, before anything else, so that a missing one stops the run at once."""
    input:
        inputs_of(layout.source),
    output:
        folder_and_receipt(layout.source),
    log:
        log_of(layout.source),
    priority: 100
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.source),
    shell:
        EXECUTE
