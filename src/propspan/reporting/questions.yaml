# What the report asks. A claim's pairs are compared in every study that has both, on its `corpus` or
# else on every one. The second of a pair is an experiment or a published figure.
# A claim holds where the first is ahead by more than `margin`, which is 0 unless given.

- title: Do the features help BERT at sentence level?
  claims:
    - text: Do the semantic features help?
      note: >-
        Each pair differs in the features alone. As in the paper, they include the mean of BERT's
        token vectors, so a gain need not come from the lexicons.
      task: slc
      metrics: [f1, macro_f1]
      pairs:
        - [bert-lr-psm, bert-lr-none]
        - [multi-granularity-featured, multi-granularity]
    - text: Do the argumentation features add anything to them?
      task: slc
      metrics: [f1, macro_f1]
      pairs: [[bert-lr-psma, bert-lr-psm]]

- title: Does the gain of Vorakitphan et al.'s Table 2 survive a common metric?
  claims:
    - text: Does BERT + featured LR keep its lead of about ten points?
      note: On NLP4IF the paper has it 0.08 to 0.14 ahead of these systems. We ask for 0.08.
      corpus: nlp4if
      task: slc
      metrics: [f1, macro_f1]
      margin: 0.08
      pairs: &earlier-systems
        - [bert-lr-psm, fine-tuned-bert]
        - [bert-lr-psm, fine-tuned-t5]
        - [bert-lr-psm, linear-neuron]
        - [bert-lr-psm, multi-granularity]
    - text: Is it ahead at all?
      task: slc
      metrics: [f1, macro_f1]
      pairs: *earlier-systems

- title: Does a CRF help on fragments, and what is Table 4's average?
  claims:
    - text: Does the CRF help?
      note: As in the paper, the tagger with a CRF also has B and I tags, where the other has neither.
      task: flc
      metrics: [f1, macro_f1]
      pairs: [[bert-crf, bert-tokens], [roberta-crf, roberta-tokens]]
  average_of: vorakitphan-4

- title: Do the features help technique classification?
  claims:
    - text: Do all the features help?
      task: tc
      pairs: [[sentence-span-all, sentence-span-roberta]]
    - text: Do the argumentation features alone?
      task: tc
      pairs: [[sentence-span-argumentation, sentence-span-roberta]]

- title: Does Basseto et al.'s cascade work once its labels are right?
  claims:
    - text: Does it find and name spans?
      note: Theirs said "Not Propaganda" of every span, which scores 0.
      task: flc
      corpus: ptc
      pairs: [[cascade-exact, 0], [cascade-partial, 0]]
    - text: Does it beat the plain chain of span model and 14-class model?
      task: flc
      pairs: [[cascade-exact, gold-techniques], [cascade-partial, gold-techniques]]

- title: How does our detector compare?
  claims:
    - text: Does it beat the SemEval-2020 winner at finding spans?
      note: &unpaired Their predictions are not public, so the interval is that of our score alone.
      task: si
      corpus: ptc
      encoder: roberta-large
      pairs: [[detector, 0.5012]]
    - text: Does it beat the best ensemble at naming techniques?
      note: *unpaired
      task: tc
      corpus: ptc
      encoder: roberta-large
      pairs: [[detector, 0.7046]]
    - text: Does it beat the multi-granularity network on NLP4IF's sentences?
      note: *unpaired
      task: slc
      corpus: nlp4if
      pairs: [[detector-nlp4if, 0.61]]
    - text: Does the accurate model find spans better than the fast one?
      task: si
      pairs: [[detector, detector-fast]]
    - text: Does each of its parts help it to find spans?
      note: An interval covers the choice of articles, and not that of the seed.
      task: si
      pairs: &parts
        - [detector, detector-no-repeats]
        - [detector, detector-no-context]
        - [detector, detector-even-loss]
        - [detector-self-trained, detector]
    - text: Does each help it to name techniques?
      task: tc
      pairs: *parts
