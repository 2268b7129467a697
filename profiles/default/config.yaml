# Snakemake reads this profile by itself. Flags on the command line win.
cores: all
resources:
  gpu: 1
# Each job's receipt decides whether it reruns, and Snakemake is told through file times.
rerun-triggers: [mtime]
# A job's files move into place only when they are whole.
ignore-incomplete: true
# One experiment's failure costs the others nothing.
keep-going: true
# Snakemake's lock outlives a killed run. The workflow takes one that does not.
nolock: true
# Priorities are strict, and hundreds of short jobs start sooner than under the default solver.
scheduler: greedy
