# The quick study: both papers' systems on the real data, with small encoders for two cores.
study: cpu
require_gpu: false
departures:
  - >-
    What is fine-tuned has one seed, two epochs, a higher rate with a linear decay, and the small
    encoder that its row names. The cached [CLS] and mean vectors are bert-base-uncased's.
  - Emotions come from DepecheMood 2014, not from DepecheMood++.
  - Imageability comes from the 1,143 seed labels, not from the predicted lexicon.
  - Table 2's fine-tuned systems run on NLP4IF alone. Its BiLSTM has two epochs in batches of 64.
  - >-
    The neural systems with features ran in version 0.1.0, which did not clip or scale them, but for
    the CRF with argumentation features alone.
  - The markers see 64 tokens, and self-training has 150 of the 1,263 news articles.

only:
  - argumentative
  - components
  - lr-*
  - bert-*
  - frozen-bert
  - featured-bilstm
  - fine-tuned-*
  - linear-neuron
  - multi-granularity*
  - roberta-*
  - yoosuf-yang
  - sentence-span-*
  - markers*
  - span-cls*
  - spans-bert
  - spans-roberta*
  - gold-techniques
  - cascade-*
exploration: []
error_analysis: []
news: {articles: 150}

# PTC's test articles serve only for submissions, and few mirrors have them.
corpora:
  ptc: {submission_source: null}

lexicons:
  emotions: {format: depechemood_2014, sources: [depechemood-2014]}
  imageability: {sources: [imageability-seeds]}

encoders:
  bert-2: google/bert_uncased_L-2_H-128_A-2
  minilm-3: sentence-transformers/paraphrase-MiniLM-L3-v2
  minilm-6: sentence-transformers/all-MiniLM-L6-v2
  t5: google-t5/t5-small

experiments:
  argumentative: &essays
    encoder: minilm-6
    seeds: [1]
    epochs: [2]
    learning_rate: 1e-4
    schedule: linear
    warmup_share: 0.05
  components: *essays

  featured-bilstm: {epochs: [1, 2], batch_size: 64}

  # Where a system has a row on BERT and one on RoBERTa, BERT's takes the smaller encoder.
  roberta-tokens: &small {<<: *essays, encoder: minilm-3, learning_rate: 3e-4, batch_size: 32}
  bert-tokens: &tiny {<<: *small, encoder: bert-2, learning_rate: 1e-3}
  yoosuf-yang: *small
  bert-crf: *tiny
  roberta-crf: *small
  roberta-crf-oversampled: *small
  roberta-crf-semantic: *small
  roberta-crf-argumentation: *small
  roberta-crf-all: *small

  fine-tuned-bert: &sentences {<<: *small, corpora: [nlp4if]}
  fine-tuned-t5: {<<: *sentences, encoder: t5}
  linear-neuron: *sentences
  multi-granularity: &gated {<<: *sentences, patience: null}
  multi-granularity-sigmoid: *gated
  multi-granularity-featured: *gated

  sentence-span-bert: *tiny
  sentence-span-roberta: *small
  sentence-span-argumentation: *small
  sentence-span-all: *small
  markers: &markers {<<: *small, max_length: 64}
  markers-reweighted: *markers
  span-cls: *markers
  silver-tagger: *small
  span-cls-self-trained: *markers
  markers-average: {seeds: [1]}

  # One encoder for both, so that they differ in the weight of positives alone.
  spans-bert: &spans {<<: *essays, encoder: bert-2, learning_rate: 3e-4}
  spans-roberta-ratio: *spans

  # The cascade beside the plain chain of span model and technique model
  spans-roberta: *essays
  spans-half-1: *essays
  spans-half-2: *essays
  gold-techniques: *essays
  cascade-exact: *essays
  cascade-partial: *essays
