ANALYSES = plan.under(layout.exploration, layout.feature_analysis, layout.listing, layout.errors)


rule analysis:
    """Describe the corpora, the features and the systems' errors."""
    input:
        products_of(ANALYSES),
        [job.publish_in for job in ANALYSES if job.publish_in],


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


rule analyse_errors:
    """Write one run's tables and figures of errors."""
    input:
        inputs_of(layout.errors),
    output:
        receipt_path(layout.errors),
        directory(layout.error_report),
    log:
        log_of(layout.errors),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.errors),
    shell:
        EXECUTE


rule explore:
    """Write one corpus's tables and figures of gold spans."""
    input:
        inputs_of(layout.exploration),
    output:
        receipt_path(layout.exploration),
        directory(layout.exploration_report),
    log:
        log_of(layout.exploration),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.exploration),
    shell:
        EXECUTE
