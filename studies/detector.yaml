# Trains the released detectors on two cores. `snakemake release` with this file packs them.
study: detector
require_gpu: false
departures:
  - One seed and two epochs. The student learns from 300 of the 1,263 news articles.

only: [detector, detector-fast]
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
news: {articles: 300}
experiments:
  detector: &budget {epochs: [2]}
  # These run once `only` names them, and must then match the one that they are compared with.
  detector-nlp4if: *budget
  detector-no-repeats: *budget
  detector-no-context: *budget
  detector-even-loss: *budget
  detector-self-trained: *budget

releases: {accurate: detector, fast: detector-fast}
