# Trains the released detectors on two cores. `snakemake release` with this file packs them.
study: detector
require_gpu: false
departures:
  - One seed. The model for NLP4IF adapts the upper 8 layers of roberta-base, for two epochs.
  - The fast model is a MiniLM of 6 layers. It and the multilingual one learn from 500 of the 1,263
    news articles.
  - >-
    The two English PTC models got their segment heads outside Snakemake, from their stored networks'
    outputs, and so have no loss curves. The thresholds have floors that were set by hand.
  - The model for NLP4IF was made with version 0.1.0, and has no segment head.

only:
  - detector
  - detector-fast
  - detector-multilingual
  - multilingual-abroad*
  - mark-everything
  - detector-nlp4if
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
exploration: []
news: {articles: 500}
translations: {articles: 100}

# Under these floors, the models mark too much of sober prose.
experiments:
  detector:
    tuning: {least_threshold: 0.22}
  detector-fast:
    tuning: {temperature: 1.4, least_threshold: 0.24}
    encoder: sentence-transformers/all-MiniLM-L6-v2
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    rank: 64
    learning_rate: 6e-4
    epochs: [3]
  detector-multilingual:
    teachers: [accurate] # so a new release of that one outdates this one
  detector-nlp4if:
    encoder: roberta
    frozen_layers: 4
    learning_rate: 5e-4
    epochs: [2]

releases: {accurate: detector, fast: detector-fast, multilingual: detector-multilingual}
