rule results:
    """Gather the scores and write the papers' tables."""
    input:
        f"{layout.results}/scores.csv",
        f"{layout.results}/tables",


rule collect:
    """Gather every run's scores and record in files that belong in git."""
    input:
        inputs_of(layout.collected),
    output:
        receipt_path(layout.collected),
        f"{layout.results}/scores.csv",
        f"{layout.results}/runs.jsonl",
        f"{layout.results}/metrics.json",
        f"{layout.results}/dropped.csv",
        f"{layout.results}/unfinished.csv",
    log:
        log_of(layout.collected),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.collected),
    shell:
        EXECUTE


rule tabulate:
    """Write each table as Markdown, CSV and LaTeX."""
    input:
        inputs_of(layout.tables),
        ancient(rules.collect.output[1:]),
    output:
        receipt_path(layout.tables),
        directory(f"{layout.results}/tables"),
    log:
        log_of(layout.tables),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.tables),
    shell:
        EXECUTE
