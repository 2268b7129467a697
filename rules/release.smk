rule release:
    """Pack the detectors that `releases` names into the package."""
    input:
        products_of(plan.under(layout.release)),


rule pack:
    """Copy one detector into the package, and write its model card."""
    input:
        inputs_of(layout.release),
    output:
        receipt_path(layout.release),
        f"{layout.released}/detector.json",
        f"{layout.released}/model.safetensors",
        f"{layout.released}/README.md",
    log:
        log_of(layout.release),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.release),
    shell:
        EXECUTE
