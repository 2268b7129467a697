"""What the Snakemake rules call: the config, the plan of jobs, and the running of one job."""
