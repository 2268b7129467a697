# The sentence systems that fine-tune bert-base, at that size: a check on the small encoders.
study: base
require_gpu: false
departures:
  - Fine-tuned encoders run with one seed, and fine-tuned BERT for one epoch in batches of 32.
  - Emotions come from DepecheMood 2014, not from DepecheMood++.
  - Imageability comes from the 1,143 seed labels, not from the predicted lexicon.

only: [argumentative, components, bert-lr-psma, fine-tuned-bert]
exploration: []
feature_analysis: []
corpora:
  ptc: {submission_source: null}

lexicons:
  emotions: {format: depechemood_2014, sources: [depechemood-2014]}
  imageability: {sources: [imageability-seeds]}

experiments:
  argumentative: {seeds: [1]}
  components: {seeds: [1]}
  fine-tuned-bert: {seeds: [1], epochs: [1], batch_size: 32}
