# Trains the released `fast` on two cores. `snakemake release` with this file packs it.
study: fast
require_gpu: false
departures:
  - One seed of a MiniLM of 6 layers, taught by `accurate` on 900 of the 1,263 news articles.
  - The threshold has a floor that was set by hand.

only: [detector-fast]
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
exploration: []
error_analysis: []
news: {articles: 900, lone_sentences: 1500}

experiments:
  detector-fast:
    teachers: [accurate] # so a new release of that one outdates this one
    swapped_share: 0.3
    sober_prose: true
    encoder: sentence-transformers/all-MiniLM-L6-v2
    revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
    rank: 64
    learning_rate: 6e-4
    epochs: [3]
    # Under this floor, it marks more than two spans in 1,000 words of GUM's how-to guides.
    tuning: {least_threshold: 0.24}

releases: {fast: detector-fast}
