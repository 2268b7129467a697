# The cascade of Basseto et al. beside the plain chain: six trainings, so on a small encoder.
study: cascade
require_gpu: false
departures:
  - Every model is on a MiniLM of 6 layers in place of RoBERTa.
  - One seed and two epochs, with the encoder's rate at 1e-4 and a linear decay.

only: [spans-roberta, gold-techniques, cascade-*]
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
exploration: []
error_analysis: []

encoders:
  roberta: sentence-transformers/all-MiniLM-L6-v2

experiments:
  spans-roberta: &budget {epochs: [2], learning_rate: 1e-4, schedule: linear, warmup_share: 0.05}
  spans-half-1: *budget
  spans-half-2: *budget
  gold-techniques: *budget
  cascade-exact: *budget
  cascade-partial: *budget
