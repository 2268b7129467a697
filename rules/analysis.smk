rule analysis:
    """List the systems' errors, and measure which features matter for which technique."""
    input:
        products_of(plan.under(layout.listing, layout.feature_analysis)),
        expand(layout.feature_report, corpus=plan.config.feature_analysis),


rule list_errors:
    """List one run's errors, with quotations."""
    input:
        inputs_of(layout.listing),
    output:
        folder_and_receipt(layout.listing),
    log:
        log_of(layout.listing),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.listing),
    shell:
        EXECUTE


rule analyse_features:
    """Write one corpus's table and figure of features by technique."""
    input:
        inputs_of(layout.feature_analysis),
    output:
        receipt_path(layout.feature_analysis),
        directory(layout.feature_report),
    log:
        log_of(layout.feature_analysis),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.feature_analysis),
    shell:
        EXECUTE
