# Every stage in a few minutes, on the invented, model-labelled material in sample/.
# Its scores mean nothing.
study: sample
require_gpu: false
departures:
  - The data is invented and model-labelled, and the encoder is tiny. These scores mean nothing.

seeds: [1]
local_sources: sample

encoders:
  bert: &tiny google/bert_uncased_L-2_H-128_A-2
  roberta-large: *tiny
  distilroberta: *tiny

experiments:
  argumentative: {seeds: [1], learning_rate: 3e-4}
  components: {seeds: [1], learning_rate: 3e-4}
  fine-tuned-bert: {learning_rate: 3e-4}
  detector: &detector {revision: null, frozen_layers: 1, learning_rate: 3e-3, epochs: [10]}
  detector-fast: *detector
  detector-nlp4if: *detector
