rule results:
    """Gather the scores, and write the papers' tables and the report."""
    input:
        # Without their receipts, the files that a clone gets from git would pass for up to date.
        products_of(plan.under(layout.collected, layout.tables, layout.report)),
        f"{layout.results}/scores.csv",
        f"{layout.results}/tables",
        f"{layout.results}/report.html",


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
        f"{layout.results}/departures.json",
        f"{layout.results}/tallies.jsonl.gz",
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
        report(directory(f"{layout.results}/tables"), patterns=["{name}.csv"], category="Tables"),
    log:
        log_of(layout.tables),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.tables),
    shell:
        EXECUTE


rule write_report:
    """Write the page with the answers, the tables and the figures."""
    input:
        inputs_of(layout.report),
        ancient(rules.collect.output[1:]),
        [ancient(folder) for folder in plan.jobs[layout.report].arguments["analyses"]],
    output:
        receipt_path(layout.report),
        report(f"{layout.results}/report.html", category="Report"),
        f"{layout.results}/analyses.json",
    log:
        log_of(layout.report),
    conda:
        ENVIRONMENT
    params:
        recipe=recipe_of(layout.report),
    shell:
        EXECUTE
