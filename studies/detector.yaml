# Trains the released detectors on two cores. `snakemake release` with this file packs them.
study: detector
require_gpu: false
departures:
  - One seed and two epochs, on roberta-base in place of roberta-large.
  - The student is a MiniLM of 6 layers, and learns from 300 of the 1,263 news articles.

only: [detector, detector-fast]
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
exploration: []
news: {articles: 300}

experiments:
  detector: &budget
    encoder: roberta
    revision: e2da8e2f811d1448a5b465c236feacd80ffbac7b
    frozen_layers: 4
    learning_rate: 4e-4
    epochs: [2]
  detector-fast:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    frozen_layers: 2
    rank: 32
    learning_rate: 1e-3
  # These run once `only` names them, and must then match the one that they are compared with.
  detector-nlp4if: *budget
  detector-no-repeats: *budget
  detector-no-context: *budget
  detector-even-loss: *budget
  detector-self-trained: *budget

releases: {accurate: detector, fast: detector-fast}
