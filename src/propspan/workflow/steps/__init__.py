"""The workflow's graph, a module for each stage.

Each step shows the folder that it writes, the function that it runs, and the jobs that it reads,
which are the calls of other steps among its arguments. Snakemake's rules, `propspan plan` and
`propspan keep` are all derived from these, so the graph is written nowhere else.
"""
