# Fine-tuned BERT on both corpora, at a third of the epochs that studies/papers.yaml gives it.
study: one-epoch
require_gpu: false
departures:
  - Fine-tuned BERT has one seed, one epoch and batches of 32 sentences.

only: [fine-tuned-bert]
corpora:
  ptc: {submission_source: null}
feature_analysis: []
exploration: []
error_analysis: []

experiments:
  fine-tuned-bert: {seeds: [1], epochs: [1], batch_size: 32}
