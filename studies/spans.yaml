# The two RoBERTa models of Basseto et al. on the real data, at a budget for two cores.
study: spans
require_gpu: false
departures:
  - One seed and two epochs, with the encoder's rate at 3e-5 and a linear decay.

only: [spans-roberta, gold-techniques]
seeds: [1]
corpora:
  ptc: {submission_source: null}
feature_analysis: []

experiments:
  spans-roberta: &budget {epochs: [2], learning_rate: 3e-5, schedule: linear, warmup_share: 0.05}
  gold-techniques: *budget
