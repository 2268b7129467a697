# Every stage in a few minutes, on the invented, model-labelled material in sample/.
# Its scores mean nothing.
study: sample
require_gpu: false
departures:
  - The data is invented and model-labelled, and the encoder is tiny. These scores mean nothing.

only:
  - argumentative
  - components
  - lr-?
  - bert-lr-psm*
  - frozen-bert
  - fine-tuned-bert
  - roberta-crf
  - sentence-span-all
  - spans-roberta
  - gold-techniques
  - cascade-partial
  - detector
  - detector-fast
seeds: [1]
local_sources: sample

encoders:
  bert: &tiny google/bert_uncased_L-2_H-128_A-2
  bert-cased: *tiny
  roberta: *tiny
  roberta-large: *tiny
  xlm-roberta-large: *tiny
  distilroberta: *tiny
  xlnet: *tiny
  t5: google-t5/t5-small

# So few sentences need larger steps.
experiments:
  argumentative: {seeds: [1], learning_rate: 3e-4}
  components: {seeds: [1], learning_rate: 3e-4}
  fine-tuned-bert: {learning_rate: 3e-4}
  roberta-crf: {learning_rate: 1e-3}
  sentence-span-all: {learning_rate: 1e-3}
  spans-roberta: &spans {learning_rate: 1e-3, epochs: [5]}
  spans-half-1: *spans
  spans-half-2: *spans
  gold-techniques: *spans
  cascade-partial: {<<: *spans, candidate_threshold: 0.05}
  detector: &detector {frozen_layers: 1, learning_rate: 3e-3, epochs: [10]}
  detector-fast: *detector
  detector-multilingual: {<<: *detector, layers: null}
  detector-nlp4if: *detector
