DETECTIONS = plan.under(layout.detections)


localrules:
    detection,


rule detection:
    """Run a detector over each of `collections`. It fails at the end if an input was left out."""
    input:
        products_of(DETECTIONS),
    log:
        log_of(f"{layout.data}/detection"),
    conda:
        ENVIRONMENT
    params:
        faults=[f"{job.folder}/unreadable.txt" for job in DETECTIONS],
    shell:
        "cat {params.faults:q} < /dev/null | tee {log:q} >&2; test ! -s {log:q}"


rule split_collection:
    """Deal a collection's articles out to its shards."""
    input:
        inputs_of(layout.shards),
    output:
        folder_and_receipt(layout.shards),
    log:
        log_of(layout.shards),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.shards),
    shell:
        EXECUTE


rule detect_shard:
    """Find the propaganda in one shard."""
    input:
        inputs_of(layout.shard_detections),
    output:
        folder_and_receipt(layout.shard_detections),
    log:
        log_of(layout.shard_detections),
    conda:
        ENVIRONMENT
    threads: cores_per_gpu
    resources:
        gpu=1,
    params:
        recipe=recipe_of(layout.shard_detections),
    shell:
        EXECUTE_ON_GPU


rule join_shards:
    """Put the shards' results back in the articles' order."""
    input:
        inputs_of(layout.detections),
    output:
        folder_and_receipt(layout.detections),
    log:
        log_of(layout.detections),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.detections),
    shell:
        EXECUTE
