# Snakemake decides what to run. DVC keeps snapshots of what it made: see docs/workflow.md.
vars:
  # The study that `dvc repro` runs and `dvc metrics` shows. The full one's file is config.yaml.
  - study: cpu
  - configfile: studies/cpu.yaml

stages:
  study:
    cmd: snakemake --cores all --resources gpu=1 --configfile ${configfile}
    always_changed: true
    # Without `persist`, DVC would delete these before each run.
    outs:
      - data: {persist: true}
      - models: {persist: true}
      # Snakemake's record of how they were made has to travel with them.
      - .snakemake/metadata: {persist: true}

metrics:
  - results/${study}/metrics.json
