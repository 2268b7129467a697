# The real data, at a budget for two cores.
study: cpu
require_gpu: false
departures:
  - Fine-tuned encoders run with one seed, and fine-tuned BERT for one epoch in batches of 32.
  - Emotions come from DepecheMood 2014, not from DepecheMood++.
  - Imageability comes from the 1,143 seed labels, not from the predicted lexicon.

only: [argumentative, components, lr-*, bert-lr-*, frozen-bert, fine-tuned-bert]
exploration: []
report_with: [spans, cascade, detector, short]

# PTC's test articles serve only for submissions, and few mirrors have them.
corpora:
  ptc: {submission_source: null}

lexicons:
  emotions: {format: depechemood_2014, sources: [depechemood-2014]}
  imageability: {sources: [imageability-seeds]}

experiments:
  argumentative: {seeds: [1]}
  components: {seeds: [1]}
  fine-tuned-bert: {seeds: [1], epochs: [1], batch_size: 32}
