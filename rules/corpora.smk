rule corpora:
    """Read the corpora, split them, and drop leaks between the splits."""
    input:
        products_of(plan.under(layout.corpus)),


rule build_corpus:
    """Read one corpus into the document model."""
    input:
        inputs_of(layout.corpus),
    output:
        folder_and_receipt(layout.corpus),
    log:
        log_of(layout.corpus),
    priority: 50
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.corpus),
    shell:
        EXECUTE
