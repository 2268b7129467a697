# The papers' systems on their own encoders, at a budget for a few processor cores.
# Run it in parts with `only`: its results grow run by run. `propspan plan` says what is left.
study: papers
require_gpu: false
departures:
  - What is fine-tuned has fewer seeds and epochs than in the papers, as each row says.
  - Emotions come from DepecheMood 2014, not from DepecheMood++.
  - Imageability comes from the 1,143 seed labels, not from the predicted lexicon.
  - Fine-tuned BERT has batches of 32 sentences.
  - Basseto et al.'s models have three times their learning rate, with a linear decay.

only:
  - roberta-crf
  - roberta-tokens
  - roberta-crf-all
  - sentence-span-roberta
  - sentence-span-argumentation
  - sentence-span-all
  - argumentative
  - components
  - lr-*
  - bert-lr-*
  - frozen-bert
  - fine-tuned-bert
  - linear-neuron
  - multi-granularity
  - multi-granularity-featured
  - spans-bert
  - spans-roberta
  - gold-techniques
  - cascade-*
report_with: [one-epoch, cpu, detector, fast, ablation, unlp]

# PTC's test articles serve only for submissions, and few mirrors have them.
corpora:
  ptc: {submission_source: null}

lexicons:
  emotions: {format: depechemood_2014, sources: [depechemood-2014]}
  imageability: {sources: [imageability-seeds]}

experiments:
  # Vorakitphan et al., Table 4
  roberta-crf: &fragments {seeds: [1], epochs: [3, 5]}
  roberta-crf-all: *fragments
  roberta-tokens: {seeds: [1]}

  # Their Table 6
  sentence-span-roberta: &techniques {seeds: [1, 2, 3], epochs: [3]}
  sentence-span-argumentation: {<<: *techniques, seeds: [1]}
  sentence-span-all: *techniques

  # Their Tables 1 and 2
  argumentative: {seeds: [1]}
  components: {seeds: [1]}
  fine-tuned-bert: {seeds: [1], corpora: [nlp4if], epochs: [3], batch_size: 32}
  linear-neuron: {seeds: [1], corpora: [nlp4if]}
  multi-granularity: &gated {seeds: [1], corpora: [nlp4if], epochs: [1, 2, 3], patience: null}
  multi-granularity-featured: *gated

  # Basseto et al. The models of one comparison share their settings.
  spans-roberta: &spans
    {seeds: [1], epochs: [2], learning_rate: 3e-5, schedule: linear, warmup_share: 0.05}
  spans-bert: *spans
  gold-techniques: *spans
  spans-half-1: *spans
  spans-half-2: *spans
  cascade-exact: *spans
  cascade-partial: *spans
