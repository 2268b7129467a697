# The tables that a study writes. A row is its labels, an experiment, a corpus, and the published
# figures, in the order of `published`.

argumentation:
  title: The argumentation classifiers (Vorakitphan et al., section 4.4)
  note: The essays are split 80/20 by essay, and a tenth of the 80 is held out for validation.
  task: slc
  labels: [Classifier]
  metrics: {macro_f1: Macro F1, macro_precision: Macro P, macro_recall: Macro R}
  published: &f1-p-r [F1, P, R]
  rows:
    - [Argumentative or not, argumentative, essay-sentences, [0.84, 0.86, 0.82]]
    - [Claim or premise, components, essay-components, [0.77, 0.80, 0.75]]

vorakitphan-1:
  title: Feature ablation (Vorakitphan et al., Table 1)
  note: >-
    Plain logistic regression has one optimum, so its seeds agree. In the stacked model the seed
    draws the folds that give the feature logits.
  task: slc
  labels: [Model, Features]
  metrics: &class-and-macro
    {f1: Class F1, macro_f1: Macro F1, macro_precision: Macro P, macro_recall: Macro R}
  published: *f1-p-r
  rows:
    - [Logistic regression, Persuasion, lr-p, nlp4if, [0.68, 0.69, 0.67]]
    - [Logistic regression, Sentiment, lr-s, nlp4if, [0.62, 0.69, 0.57]]
    - [Logistic regression, Simplicity, lr-m, nlp4if, [0.63, 0.66, 0.62]]
    - [Logistic regression, Argumentation, lr-a, nlp4if, [0.67, 0.68, 0.67]]
    - [Logistic regression, Persuasion + Sentiment, lr-ps, nlp4if, [0.68, 0.70, 0.67]]
    - [Logistic regression, Persuasion + Simplicity, lr-pm, nlp4if, [0.69, 0.71, 0.68]]
    - [Logistic regression, Persuasion + Argumentation, lr-pa, nlp4if, [0.69, 0.70, 0.68]]
    - [Logistic regression, Sentiment + Simplicity, lr-sm, nlp4if, [0.66, 0.68, 0.65]]
    - [Logistic regression, Sentiment + Argumentation, lr-sa, nlp4if, [0.70, 0.71, 0.69]]
    - [Logistic regression, Simplicity + Argumentation, lr-ma, nlp4if, [0.66, 0.68, 0.65]]
    - [Logistic regression, Persuasion + Simplicity + Argumentation, lr-pma, nlp4if, [0.69, 0.70, 0.68]]
    - [Logistic regression, Persuasion + Sentiment + Argumentation, lr-psa, nlp4if, [0.68, 0.69, 0.68]]
    - [Logistic regression, Sentiment + Simplicity + Argumentation, lr-sma, nlp4if, [0.70, 0.72, 0.69]]
    - [Logistic regression, Persuasion + Sentiment + Simplicity, lr-psm, nlp4if, [0.71, 0.72, 0.69]]
    - [Logistic regression, Persuasion + Sentiment + Simplicity + Argumentation, lr-psma, nlp4if, [0.70, 0.71, 0.69]]
    - [BERT + featured LR, Persuasion, bert-lr-p, nlp4if, [0.70, 0.71, 0.70]]
    - [BERT + featured LR, Sentiment, bert-lr-s, nlp4if, [0.71, 0.72, 0.69]]
    - [BERT + featured LR, Simplicity, bert-lr-m, nlp4if, [0.70, 0.72, 0.68]]
    - [BERT + featured LR, Argumentation, bert-lr-a, nlp4if, [0.71, 0.72, 0.70]]
    - [BERT + featured LR, Persuasion + Sentiment, bert-lr-ps, nlp4if, [0.71, 0.71, 0.69]]
    - [BERT + featured LR, Persuasion + Simplicity, bert-lr-pm, nlp4if, [0.70, 0.71, 0.69]]
    - [BERT + featured LR, Persuasion + Argumentation, bert-lr-pa, nlp4if, [0.70, 0.71, 0.70]]
    - [BERT + featured LR, Sentiment + Simplicity, bert-lr-sm, nlp4if, [0.71, 0.73, 0.70]]
    - [BERT + featured LR, Sentiment + Argumentation, bert-lr-sa, nlp4if, [0.71, 0.72, 0.70]]
    - [BERT + featured LR, Simplicity + Argumentation, bert-lr-ma, nlp4if, [0.70, 0.72, 0.69]]
    - [BERT + featured LR, Persuasion + Simplicity + Argumentation, bert-lr-pma, nlp4if, [0.71, 0.72, 0.70]]
    - [BERT + featured LR, Persuasion + Sentiment + Argumentation, bert-lr-psa, nlp4if, [0.70, 0.71, 0.69]]
    - [BERT + featured LR, Sentiment + Simplicity + Argumentation, bert-lr-sma, nlp4if, [0.70, 0.71, 0.69]]
    - [BERT + featured LR, Persuasion + Sentiment + Simplicity, bert-lr-psm, nlp4if, [0.72, 0.74, 0.70]]
    - [BERT + featured LR, Persuasion + Sentiment + Simplicity + Argumentation, bert-lr-psma, nlp4if, [0.71, 0.72, 0.69]]

vorakitphan-2:
  title: Sentence classification (Vorakitphan et al., Table 2)
  note: >-
    Class F1, that of the propaganda class, is the official metric. The paper calls all its figures
    macro averages, but those of earlier systems match their published class F1. We train the
    baseline's linear layer; the paper's figure suggests that it did not.
  task: slc
  labels: [System]
  metrics: *class-and-macro
  published: *f1-p-r
  rows:
    - [BERT baseline, frozen-bert, nlp4if, [0.52, 0.53, 0.50]]
    - [Fine-tuned BERT, fine-tuned-bert, nlp4if, [0.58, 0.63, 0.53]]
    - [BERT + featured LR (semantic), bert-lr-psm, nlp4if, [0.72, 0.74, 0.70]]
    - [BERT + featured LR (all features), bert-lr-psma, nlp4if, [0.71, 0.72, 0.69]]
    - [BERT baseline, frozen-bert, ptc, [0.48, 0.48, 0.48]]
    - [Fine-tuned BERT, fine-tuned-bert, ptc, [0.61, 0.63, 0.60]]
    - [BERT + featured LR (semantic), bert-lr-psm, ptc, [0.68, 0.71, 0.66]]
    - [BERT + featured LR (all features), bert-lr-psma, ptc, [0.68, 0.70, 0.67]]
