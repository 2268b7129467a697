# The size at which each experiment is meant to run. A run on any other encoder is a stand-in.
# `epochs` are those behind the published figure, or config.yaml's where the paper gives none.
# The first entry with a matching pattern counts. An experiment without one may have any size.
sizes:
  - {experiments: [argumentative, components], encoder: bert-base-uncased, epochs: 4}
  - {experiments: [bert-lr-*], encoder: bert-base-uncased}
  - {experiments: [frozen-bert, featured-bilstm], encoder: bert-base-uncased, epochs: 10}
  - {experiments: [fine-tuned-bert, linear-neuron], encoder: bert-base-uncased, epochs: 3}
  - {experiments: [fine-tuned-t5], encoder: t5-base, epochs: 3}
  - {experiments: [multi-granularity*], encoder: bert-base-cased, epochs: 20}
  - {experiments: [bert-tokens, bert-crf, yoosuf-yang], encoder: bert-base-uncased, epochs: 5}
  - {experiments: [roberta-tokens, roberta-crf*], encoder: roberta-base, epochs: 5}
  - {experiments: [sentence-span-bert], encoder: bert-base-uncased, epochs: 3}
  - {experiments: [sentence-span-*], encoder: roberta-base, epochs: 3}
  - {experiments: [markers*, span-cls*], encoder: roberta-large, epochs: 10}
  - {experiments: [spans-bert], encoder: bert-base-uncased, epochs: 10}
  - {experiments: [spans-xlnet], encoder: xlnet-large-cased, epochs: 10}
  - {experiments: [spans-roberta*, gold-techniques, cascade-*], encoder: roberta-base, epochs: 10}
  - experiments: [detector, detector-no-*, detector-even-loss, detector-self-trained]
    encoder: roberta-large
  - {experiments: [detector-multilingual], encoder: xlm-roberta-large}

# The feature groups that other experiments compute. A stand-in there makes one of their users too.
feature_classifiers:
  argumentation: [argumentative, components]
