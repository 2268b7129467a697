# Trains the released detectors on two cores. `snakemake release` with this file packs them.
study: detector
require_gpu: false
departures:
  - One seed and two epochs. The student learns from 400 of the 1,263 news articles.

only: [detector, detector-fast]
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
news: {articles: 400}
experiments:
  detector: {epochs: [2]}

releases: {accurate: detector, fast: detector-fast}
