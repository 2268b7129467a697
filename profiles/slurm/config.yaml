# snakemake --profile profiles/slurm --resources gpu=8
# `gpu` is how many GPU jobs may be queued at once. profiles/default applies too.
executor: slurm
jobs: 50
latency-wait: 60

# Add your site's slurm_account here, and a slurm_partition with GPUs to the rules below.
default-resources:
  mem_mb: 8000
  runtime: 60 # minutes

# Training that runs out of time goes on from its checkpoint when you run the command again.
set-resources:
  train: &long {mem_mb: 16000, runtime: 720}
  train_untuned: *long
  split_collection: {runtime: 720}
  detect_shard: *long
  teach: &medium {mem_mb: 16000, runtime: 120}
  tune: *medium
  encode_pretrained: *medium
  encode_fine_tuned: *medium
