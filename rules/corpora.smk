rule corpora:
    """Read the corpora, split them, and drop leaks between the splits."""
    input:
        products_of(plan.under(layout.corpus, layout.news)),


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


rule build_news:
    """Read the unlabelled news."""
    input:
        inputs_of(layout.news),
    output:
        folder_and_receipt(layout.news),
    log:
        log_of(layout.news),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.news),
    shell:
        EXECUTE
