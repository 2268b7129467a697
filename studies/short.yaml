# Each family of systems on the real data with a tiny encoder, to see in minutes that it learns.
study: short
require_gpu: false
departures:
  - The encoder is a BERT of 2 layers and width 128, with one seed, 2 epochs and a higher rate.
  - The markers see 64 tokens.

only: [linear-neuron, multi-granularity, bert-tokens, bert-crf, sentence-span-bert, markers]
seeds: [1]
feature_analysis: []
exploration: []
corpora:
  ptc: {submission_source: null}

encoders:
  bert: &tiny google/bert_uncased_L-2_H-128_A-2
  bert-cased: *tiny
  roberta-large: *tiny

experiments:
  sentence-span-bert: &short {epochs: [1, 2], learning_rate: 3e-4, batch_size: 32}
  markers: {<<: *short, max_length: 64, learning_rate: 1e-3}
  linear-neuron: {<<: *short, corpora: [nlp4if]}
  multi-granularity: {<<: *short, corpora: [nlp4if], patience: null, learning_rate: 1e-3}
  bert-tokens: *short
  bert-crf: *short
