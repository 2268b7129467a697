rule scoring:
    """Score every run's predictions."""
    input:
        products_of(plan.scores),


rule score:
    """Score one run, and write its predictions in the organisers' formats."""
    input:
        inputs_of(layout.score),
    output:
        folder_and_receipt(layout.score),
    log:
        log_of(layout.score),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.score),
    shell:
        EXECUTE
