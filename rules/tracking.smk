rule tracking:
    """Mirror the results into MLflow. One local job does it: parallel writers break SQLite."""
    input:
        inputs_of(layout.tracked),
    output:
        folder_and_receipt(layout.tracked),
    log:
        log_of(layout.tracked),
    localrule: True
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.tracked),
    shell:
        EXECUTE
