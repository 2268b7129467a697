# Snakemake reads this profile by itself. Flags on the command line win.
cores: all
resources:
  gpu: 1
# The software environment is no trigger: its hash includes this folder's path.
rerun-triggers: [mtime, params, input, code]
rerun-incomplete: true
# One experiment's failure costs the others nothing.
keep-going: true
# Snakemake's lock outlives a killed run. The workflow takes one that does not.
nolock: true
# Priorities are strict, and hundreds of short jobs start sooner than under the default solver.
scheduler: greedy
