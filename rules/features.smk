rule features:
    """Compute every feature that an experiment uses."""
    input:
        products_of(
            plan.under(
                layout.lexicon_features,
                layout.surface_features,
                layout.pretrained_vectors,
                layout.fine_tuned_vectors,
            )
        ),


rule count_lexicon:
    """Look up one corpus's words in one lexicon."""
    input:
        inputs_of(layout.lexicon_features),
    output:
        folder_and_receipt(layout.lexicon_features),
    log:
        log_of(layout.lexicon_features),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.lexicon_features),
    shell:
        EXECUTE


rule measure_surface:
    """Count one corpus's lengths, letters and pronouns."""
    input:
        inputs_of(layout.surface_features),
    output:
        folder_and_receipt(layout.surface_features),
    log:
        log_of(layout.surface_features),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.surface_features),
    shell:
        EXECUTE


rule encode_pretrained:
    """Encode one corpus with a pretrained encoder."""
    input:
        inputs_of(layout.pretrained_vectors),
    output:
        folder_and_receipt(layout.pretrained_vectors),
    log:
        log_of(layout.pretrained_vectors),
    conda:
        ENVIRONMENT
    threads: cores_per_gpu
    resources:
        gpu=1,
    params:
        recipe=recipe_of(layout.pretrained_vectors),
    shell:
        EXECUTE_ON_GPU


rule encode_fine_tuned:
    """Encode one corpus with an argumentation classifier."""
    input:
        inputs_of(layout.fine_tuned_vectors),
    output:
        folder_and_receipt(layout.fine_tuned_vectors),
    log:
        log_of(layout.fine_tuned_vectors),
    conda:
        ENVIRONMENT
    threads: cores_per_gpu
    resources:
        gpu=1,
    params:
        recipe=recipe_of(layout.fine_tuned_vectors),
    shell:
        EXECUTE_ON_GPU
