# Trains the released detectors on two cores. `snakemake release` with this file packs them.
study: detector
require_gpu: false
only: [detector, detector-fast]
seeds: [1]
extra_sources: []
news: {articles: 400}
releases: {accurate: detector, fast: detector-fast}
