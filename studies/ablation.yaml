# Our detector with one thing changed: fifteen trainings, so on a small encoder.
study: ablation
require_gpu: false
departures:
  - Every model adapts a MiniLM of 3 layers in place of roberta-large, for two epochs.
  - Self-training has 150 of the 1,263 news articles.

only: [detector, detector-no-*, detector-even-loss, detector-self-trained]
seeds: [1, 2, 3]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
exploration: []
error_analysis: []
news: {articles: 150}

experiments:
  detector: &small
    encoder: sentence-transformers/paraphrase-MiniLM-L3-v2
    frozen_layers: 0
    rank: 64
    learning_rate: 6e-4
    epochs: [2]
  detector-no-repeats: *small
  detector-no-context: *small
  detector-even-loss: *small
  detector-self-trained: *small
