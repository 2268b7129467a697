# Trains `accurate` and `multilingual` on two cores. `snakemake release` with this file packs them.
study: detector
require_gpu: false
departures:
  - One seed. The model for NLP4IF adapts the upper 8 layers of roberta-base, for two epochs.
  - The multilingual model learns from 500 of the 1,263 news articles.
  - >-
    The English PTC model got its segment head outside Snakemake, from its stored network's outputs,
    and so has no loss curve. The thresholds have floors that were set by hand.
  - The model for NLP4IF was made with version 0.1.0, and has no segment head.

only:
  - detector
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

# Under this floor, the model marks too much of sober prose.
experiments:
  detector:
    tuning: {least_threshold: 0.22}
  detector-multilingual:
    teachers: [accurate] # so a new release of that one outdates this one
  detector-nlp4if:
    encoder: roberta
    frozen_layers: 4
    learning_rate: 5e-4
    epochs: [2]

releases: {accurate: detector, multilingual: detector-multilingual}
