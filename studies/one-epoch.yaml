# Fine-tuned BERT on PTC, for which studies/papers.yaml has no time at its three epochs.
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
  fine-tuned-bert: {seeds: [1], corpora: [ptc], epochs: [1], batch_size: 32}
