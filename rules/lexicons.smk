rule lexicons:
    """Read the lexicons and check their row counts."""
    input:
        products_of(plan.under(layout.lexicon)),


rule build_lexicon:
    """Read one lexicon from its publisher's format."""
    input:
        inputs_of(layout.lexicon),
    output:
        folder_and_receipt(layout.lexicon),
    log:
        log_of(layout.lexicon),
    priority: 50
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.lexicon),
    shell:
        EXECUTE
