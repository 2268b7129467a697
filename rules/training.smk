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
    wildcard_constraints:
        experiment=experiments_that(tune=False),
    conda:
        ENVIRONMENT
    # Models on cached features are small: several at once beat one on all cores.
    threads: lambda wildcards: cores_per_gpu(wildcards) if has_setting(wildcards, "encoder") else 1
    resources:
        gpu=lambda wildcards: int(has_setting(wildcards, "learning_rate")),
    params:
        recipe=recipe_of(layout.run),
    shell:
        EXECUTE_ON_GPU


rule train_untuned:
    """Train a system whose thresholds the next rule chooses."""
    input:
        inputs_of(layout.untuned),
    output:
        folder_and_receipt(layout.untuned),
    log:
        log_of(layout.untuned),
    conda:
        ENVIRONMENT
    threads: cores_per_gpu
    resources:
        gpu=1,
    params:
        recipe=recipe_of(layout.untuned),
    shell:
        EXECUTE_ON_GPU


rule tune:
    """Choose a trained system's thresholds on validation data, and predict with them."""
    input:
        inputs_of(layout.run),
    output:
        folder_and_receipt(layout.run),
    log:
        log_of(layout.run),
    wildcard_constraints:
        experiment=experiments_that(tune=True),
    conda:
        ENVIRONMENT
    threads: cores_per_gpu
    resources:
        gpu=1,
    params:
        recipe=recipe_of(layout.run),
    shell:
        EXECUTE_ON_GPU


rule teach:
    """Label the news with a trained system, for its students to learn from."""
    input:
        inputs_of(layout.silver),
    output:
        folder_and_receipt(layout.silver),
    log:
        log_of(layout.silver),
    conda:
        ENVIRONMENT
    threads: cores_per_gpu
    resources:
        gpu=1,
    params:
        recipe=recipe_of(layout.silver),
    shell:
        EXECUTE_ON_GPU
