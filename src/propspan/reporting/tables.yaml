# The tables that a study writes, each under the name of its files.
#   task       that of every row. Without it, each row has its own under the label "Task".
#   metrics    each metric of scores.csv to show, and its heading
#   published  the metrics with a published figure, whose column follows ours, and its heading
#   classes    the techniques of a second table, NAME-classes
#   rows       the labels, an experiment, a corpus, and the published figures in the order of
#              `published` and then `classes`. "experiment@5" means after 5 epochs.
# Labels name no encoder: a column shows the one that ran, and protocol.yaml has the paper's.

argumentation:
  title: The argumentation classifiers (Vorakitphan et al., section 4.4)
  note: The essays are split 80/20 by essay, and a tenth of the 80 is held out for validation.
  task: slc
  labels: [Classifier]
  metrics: {macro_f1: Macro F1, macro_precision: Macro P, macro_recall: Macro R}
  published: &f1-p-r {macro_f1: F1, macro_precision: P, macro_recall: R}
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
    {macro_f1: Macro F1, f1: Class F1, macro_precision: Macro P, macro_recall: Macro R}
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
    - [Encoder + LR, None, bert-lr-none, nlp4if, []]
    - [Encoder + featured LR, Persuasion, bert-lr-p, nlp4if, [0.70, 0.71, 0.70]]
    - [Encoder + featured LR, Sentiment, bert-lr-s, nlp4if, [0.71, 0.72, 0.69]]
    - [Encoder + featured LR, Simplicity, bert-lr-m, nlp4if, [0.70, 0.72, 0.68]]
    - [Encoder + featured LR, Argumentation, bert-lr-a, nlp4if, [0.71, 0.72, 0.70]]
    - [Encoder + featured LR, Persuasion + Sentiment, bert-lr-ps, nlp4if, [0.71, 0.71, 0.69]]
    - [Encoder + featured LR, Persuasion + Simplicity, bert-lr-pm, nlp4if, [0.70, 0.71, 0.69]]
    - [Encoder + featured LR, Persuasion + Argumentation, bert-lr-pa, nlp4if, [0.70, 0.71, 0.70]]
    - [Encoder + featured LR, Sentiment + Simplicity, bert-lr-sm, nlp4if, [0.71, 0.73, 0.70]]
    - [Encoder + featured LR, Sentiment + Argumentation, bert-lr-sa, nlp4if, [0.71, 0.72, 0.70]]
    - [Encoder + featured LR, Simplicity + Argumentation, bert-lr-ma, nlp4if, [0.70, 0.72, 0.69]]
    - [Encoder + featured LR, Persuasion + Simplicity + Argumentation, bert-lr-pma, nlp4if, [0.71, 0.72, 0.70]]
    - [Encoder + featured LR, Persuasion + Sentiment + Argumentation, bert-lr-psa, nlp4if, [0.70, 0.71, 0.69]]
    - [Encoder + featured LR, Sentiment + Simplicity + Argumentation, bert-lr-sma, nlp4if, [0.70, 0.71, 0.69]]
    - [Encoder + featured LR, Persuasion + Sentiment + Simplicity, bert-lr-psm, nlp4if, [0.72, 0.74, 0.70]]
    - [Encoder + featured LR, Persuasion + Sentiment + Simplicity + Argumentation, bert-lr-psma, nlp4if, [0.71, 0.72, 0.69]]

vorakitphan-2:
  title: Sentence classification (Vorakitphan et al., Table 2)
  note: >-
    Class F1, that of the propaganda class, is the official metric. The paper calls all its figures
    macro averages, but those of earlier systems match their published class F1, so its F1 stands
    between the two. We train the baseline's linear layer; the paper's figure suggests that it did
    not.
  task: slc
  labels: [System]
  metrics: *class-and-macro
  published: *f1-p-r
  rows:
    - [Frozen baseline, frozen-bert, nlp4if, [0.52, 0.53, 0.50]]
    - [Fine-tuned classifier, fine-tuned-bert, nlp4if, [0.58, 0.63, 0.53]]
    - [Text to text, fine-tuned-t5, nlp4if, [0.64, 0.64, 0.65]]
    - [Linear neuron, linear-neuron, nlp4if, [0.63, 0.60, 0.67]]
    - [Multi-granularity (ReLU), multi-granularity, nlp4if, [0.61, 0.60, 0.62]]
    - [Multi-granularity (sigmoid), multi-granularity-sigmoid, nlp4if, []]
    - [Multi-granularity + features, multi-granularity-featured, nlp4if, [0.63, 0.65, 0.61]]
    - [Featured BiLSTM, featured-bilstm, nlp4if, [0.65, 0.80, 0.55]]
    - [Featured LR (semantic), bert-lr-psm, nlp4if, [0.72, 0.74, 0.70]]
    - [Featured LR (all features), bert-lr-psma, nlp4if, [0.71, 0.72, 0.69]]
    - [Frozen baseline, frozen-bert, ptc, [0.48, 0.48, 0.48]]
    - [Fine-tuned classifier, fine-tuned-bert, ptc, [0.61, 0.63, 0.60]]
    - [Text to text, fine-tuned-t5, ptc, [0.66, 0.65, 0.66]]
    - [Linear neuron, linear-neuron, ptc, [0.66, 0.69, 0.63]]
    - [Multi-granularity (ReLU), multi-granularity, ptc, [0.65, 0.68, 0.63]]
    - [Multi-granularity (sigmoid), multi-granularity-sigmoid, ptc, []]
    - [Multi-granularity + features, multi-granularity-featured, ptc, [0.67, 0.71, 0.64]]
    - [Featured BiLSTM, featured-bilstm, ptc, [0.65, 0.75, 0.58]]
    - [Featured LR (semantic), bert-lr-psm, ptc, [0.68, 0.71, 0.66]]
    - [Featured LR (all features), bert-lr-psma, ptc, [0.68, 0.70, 0.67]]

vorakitphan-4:
  title: Fragments (Vorakitphan et al., Table 4)
  note: >-
    Micro F1 is the official metric. The paper calls its average a micro F1, which its scores by
    technique do not bear out, so the average stands between the two. The paper shows 11 of the 18
    techniques, and scores.csv has them all. Its oversampled tagger had 5 epochs.
  task: flc
  labels: [System]
  metrics: {macro_f1: Macro F1, f1: Micro F1}
  published: {macro_f1: average}
  classes:
    - Appeal_to_fear-prejudice
    - Black-and-White_Fallacy
    - Causal_Oversimplification
    - Doubt
    - Exaggeration,Minimisation
    - Flag-Waving
    - Loaded_Language
    - Name_Calling,Labeling
    - Reductio_ad_hitlerum
    - Repetition
    - Slogans
  rows:
    - [Token classifier, bert-tokens, nlp4if,
       [0.03, 0.09, 0.04, 0.03, 0.07, 0.07, 0.17, 0.08, 0.07, 0.02, 0.01, 0.04]]
    - [Token classifier, roberta-tokens, nlp4if,
       [0.02, 0.06, 0.02, 0.01, 0.05, 0.07, 0.10, 0.09, 0.07, 0.01, 0.01, 0.02]]
    - [Yoosuf and Yang, yoosuf-yang, nlp4if,
       [null, 0.21, 0.09, 0.00, 0.17, 0.16, 0.44, 0.33, 0.40, 0.00, 0.01, 0.13]]
    - [CRF, bert-crf, nlp4if, []]
    - [CRF, bert-crf@5, nlp4if,
       [0.13, 0.27, 0.00, 0.04, 0.08, 0.20, 0.59, 0.26, 0.28, 0.08, 0.01, 0.10]]
    - [CRF, bert-crf@15, nlp4if,
       [0.11, 0.25, 0.02, 0.04, 0.07, 0.28, 0.61, 0.25, 0.22, 0.04, 0.04, 0.13]]
    - [CRF, roberta-crf, nlp4if, []]
    - [CRF, roberta-crf@3, nlp4if, []]
    - [CRF, roberta-crf@5, nlp4if,
       [0.16, 0.32, 0.00, 0.09, 0.11, 0.35, 0.37, 0.42, 0.37, 0.00, 0.00, 0.06]]
    - [CRF, roberta-crf@7, nlp4if,
       [0.14, 0.40, 0.23, 0.08, 0.13, 0.37, 0.46, 0.37, 0.31, 0.05, 0.00, 0.17]]
    - [CRF, roberta-crf@10, nlp4if,
       [0.15, 0.30, 0.19, 0.09, 0.13, 0.31, 0.53, 0.35, 0.29, 0.00, 0.01, 0.25]]
    - [CRF, roberta-crf@12, nlp4if,
       [0.15, 0.31, 0.17, 0.05, 0.19, 0.31, 0.47, 0.33, 0.32, 0.00, 0.03, 0.14]]
    - [CRF, roberta-crf@15, nlp4if,
       [null, 0.35, 0.16, 0.03, 0.16, 0.35, 0.49, 0.33, 0.27, 0.00, 0.01, 0.24]]
    - [CRF (oversampled), roberta-crf-oversampled, nlp4if,
       [0.15, 0.34, 0.14, 0.07, 0.13, 0.30, 0.52, 0.34, 0.27, 0.05, 0.02, 0.33]]
    - [CRF + semantic features, roberta-crf-semantic, nlp4if, []]
    - [CRF + argumentation features, roberta-crf-argumentation, nlp4if, []]
    - [CRF + all features, roberta-crf-all, nlp4if, []]
    - [Multi-granularity (ReLU), multi-granularity, nlp4if, []]
    - [Multi-granularity (sigmoid), multi-granularity-sigmoid, nlp4if, []]

vorakitphan-6:
  title: Techniques of given spans (Vorakitphan et al., Table 6)
  note: Ours are on dev. The published figures are on test, whose labels are not public.
  task: tc
  labels: [System]
  metrics: {f1: Micro F1, macro_f1: Macro F1}
  published: {f1: on test}
  classes:
    - Appeal_to_Authority
    - Appeal_to_fear-prejudice
    - Bandwagon,Reductio_ad_hitlerum
    - Black-and-White_Fallacy
    - Causal_Oversimplification
    - Doubt
    - Exaggeration,Minimisation
    - Flag-Waving
    - Loaded_Language
    - Name_Calling,Labeling
    - Repetition
    - Slogans
    - Thought-terminating_Cliches
    - Whataboutism,Straw_Men,Red_Herring
  rows:
    - [Sentence-span, sentence-span-bert, ptc, []]
    - [Sentence-span, sentence-span-roberta, ptc, []]
    - [Sentence-span + argumentation features, sentence-span-argumentation, ptc, []]
    - [Sentence-span + argumentation features, sentence-span-argumentation@3, ptc,
       [0.53, 0.08, 0.34, 0.14, 0.17, 0.06, 0.52, 0.32, 0.61, 0.72, 0.68, 0.22, 0.12, 0.42, 0.00]]
    - [Sentence-span + argumentation features, sentence-span-argumentation@5, ptc,
       [0.53, 0.14, 0.34, 0.17, 0.26, 0.09, 0.46, 0.35, 0.60, 0.73, 0.72, 0.17, 0.36, 0.30, 0.18]]
    - [Sentence-span + argumentation features, sentence-span-argumentation@10, ptc,
       [0.51, 0.18, 0.33, 0.13, 0.37, 0.22, 0.37, 0.33, 0.58, 0.73, 0.68, 0.17, 0.34, 0.17, 0.23]]
    - [Sentence-span + argumentation features, sentence-span-argumentation@15, ptc,
       [0.51, 0.14, 0.29, 0.12, 0.31, 0.14, 0.42, 0.35, 0.55, 0.73, 0.69, 0.13, 0.35, 0.25, 0.21]]
    - [Sentence-span + all features, sentence-span-all, ptc, []]
    - [Sentence-span + all features, sentence-span-all@3, ptc,
       [0.54, 0.16, 0.38, 0.20, 0.29, 0.18, 0.50, 0.33, 0.60, 0.72, 0.65, 0.23, 0.29, 0.32, 0.09]]
    - [Sentence-span + all features, sentence-span-all@5, ptc,
       [0.52, 0.09, 0.35, 0.13, 0.31, 0.21, 0.43, 0.34, 0.61, 0.74, 0.70, 0.21, 0.23, 0.33, 0.12]]
    - [Sentence-span + all features, sentence-span-all@10, ptc,
       [0.51, 0.09, 0.31, 0.17, 0.37, 0.28, 0.36, 0.35, 0.54, 0.73, 0.70, 0.19, 0.38, 0.14, 0.19]]
    - [Sentence-span + all features, sentence-span-all@15, ptc,
       [0.51, 0.15, 0.32, 0.07, 0.40, 0.29, 0.37, 0.31, 0.54, 0.75, 0.66, 0.18, 0.43, 0.14, 0.12]]
    - [Markers, markers, ptc, []]
    - [Markers with weights, markers-reweighted, ptc, []]
    - [Span CLS, span-cls, ptc, []]
    - [Span CLS with weights and self-training, span-cls-self-trained, ptc, []]
    - [Jurkiewicz et al. (average of three), markers-average, ptc,
       [0.64, 0.48, 0.47, 0.08, 0.51, 0.23, 0.56, 0.37, 0.70, 0.78, 0.76, 0.59, 0.59, 0.39, 0.28]]

basseto-2:
  title: Span identification by span classification (Basseto et al., Tables 2 and 3)
  note: >-
    Our threshold is chosen on validation data. Their dev figures come from a word-level metric, with
    another threshold for each encoder. The labels of test are not public.
  task: si
  labels: [Positive weight]
  metrics: {f1: F1, precision: P, recall: R}
  published: {f1: F1, precision: P, recall: R, test_f1: F1 on test}
  rows:
    - [Root of the ratio, spans-bert, ptc, [0.40008, 0.29371, 0.62722, 0.29651]]
    - [Root of the ratio, spans-roberta, ptc, [0.42649, 0.32754, 0.61107, 0.46072]]
    - [Root of the ratio, spans-xlnet, ptc, [0.3793, 0.26213, 0.6859, 0.43133]]
    - [Ratio, spans-roberta-ratio, ptc, []]

basseto-cascade:
  title: The technique model and the cascade (Basseto et al., section 5.2)
  note: >-
    TC classifies the gold spans, and FLC the span model's. Their cascade predicted "Not Propaganda"
    for every span, and so has no published score.
  labels: [Model, Task]
  metrics: {f1: F1, precision: P, recall: R}
  published: {f1: F1}
  rows:
    - ["14 classes, trained on gold spans", TC, gold-techniques, ptc, [0.57572]]
    - ["15 classes, exact matching", TC, cascade-exact, ptc, []]
    - ["15 classes, partial matching", TC, cascade-partial, ptc, []]
    - ["Plain chain: span model, then 14 classes", FLC, gold-techniques, ptc, []]
    - ["Cascade, exact matching", FLC, cascade-exact, ptc, []]
    - ["Cascade, partial matching", FLC, cascade-partial, ptc, []]

detector:
  title: Our detector
  note: >-
    Published on PTC dev: for SI and TC, ApplicaAI, the highest there of SemEval-2020's three
    winners; for FLC, PeerDA. The highest SI of all on dev, 0.534, finished 25th on test. On NLP4IF:
    for SLC, the highest figure of Vorakitphan et al. that may be a class F1, and their highest of
    all as a macro F1; for FLC, the contest's winner, on another split.
  labels: [Model, Task]
  metrics: {f1: F1, precision: P, recall: R, macro_f1: Macro F1}
  published: {f1: F1, macro_f1: macro F1}
  rows:
    - [Detector, SI, detector, ptc, [0.5219]]
    - [Detector, TC, detector, ptc, [0.7046]]
    - [Detector, FLC, detector, ptc, [0.258]]
    - [Detector, SLC, detector, ptc, []]
    - [Its student, SI, detector-fast, ptc, [0.5219]]
    - [Its student, TC, detector-fast, ptc, [0.7046]]
    - [Its student, FLC, detector-fast, ptc, [0.258]]
    - [Its student, SLC, detector-fast, ptc, []]
    - [Trained on NLP4IF, SLC, detector-nlp4if, nlp4if, [0.65, 0.72]]
    - [Trained on NLP4IF, FLC, detector-nlp4if, nlp4if, [0.25]]

detector-languages:
  title: Our multilingual detector
  note: >-
    It learned from English alone. ArPro is Arabic, and UNLP Ukrainian and Russian. They follow other
    guidelines than PTC, and SI rewards long spans on their short texts, so read each score beside
    that of marking everything.
  labels: [Model, Task]
  metrics: {f1: F1, precision: P, recall: R}
  rows:
    - [Multilingual, SI, detector-multilingual, ptc, []]
    - [Multilingual, TC, detector-multilingual, ptc, []]
    - [Multilingual, FLC, detector-multilingual, ptc, []]
    - [Multilingual, SLC, detector-multilingual, ptc, []]
    - [Marking everything, SI, mark-everything, arpro, []]
    - [Multilingual, SI, multilingual-abroad, arpro, []]
    - [Multilingual at a low threshold, SI, multilingual-abroad-freely, arpro, []]
    - [Marking everything, SI, mark-everything, unlp-ru, []]
    - [Multilingual, SI, multilingual-abroad, unlp-ru, []]
    - [Multilingual at a low threshold, SI, multilingual-abroad-freely, unlp-ru, []]
    - [Marking everything, SI, mark-everything, unlp-uk, []]
    - [Multilingual, SI, multilingual-abroad, unlp-uk, []]
    - [Multilingual at a low threshold, SI, multilingual-abroad-freely, unlp-uk, []]

detector-ablation:
  title: Our detector, with one thing changed
  note: Each row is trained and tuned anew.
  labels: [Change, Task]
  metrics: {f1: F1}
  rows:
    - [None, SI, detector, ptc, []]
    - [Without repeats, SI, detector-no-repeats, ptc, []]
    - [Without context, SI, detector-no-context, ptc, []]
    - [Without weights on short spans, SI, detector-even-loss, ptc, []]
    - [With self-training, SI, detector-self-trained, ptc, []]
    - [None, TC, detector, ptc, []]
    - [Without repeats, TC, detector-no-repeats, ptc, []]
    - [Without context, TC, detector-no-context, ptc, []]
    - [Without weights on short spans, TC, detector-even-loss, ptc, []]
    - [With self-training, TC, detector-self-trained, ptc, []]
