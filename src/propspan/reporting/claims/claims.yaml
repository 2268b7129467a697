# The claims that open the report. No verdict stands here: verdicts.py computes each from the scores.
#   table    the entry of tables.yaml that shows the rows, and holds their published figures
#   of       the experiment. "experiment@5" takes the published figure of that row; ours is always
#            at the epoch that is best on validation data.
#   over     a rival. The claim is then about the lead of the first over it.
#   metric   `f1` unless given. `corpus` and `task` are those of the table's first row unless given.
# A claim is that ours reaches the published figure, unless it has one of these:
#   above    the score or the lead is more than this. A claim with `over` has 0 unless given.
#   below    it is less than this
#   beats    the score is more than the published figure of this row
# `published` gives a figure that the table does not, and `split` the only split that counts.
# `each_class` makes a claim for each technique of the table.

- name: vorakitphan
  title: Vorakitphan, Cabrio and Villata
  claims:
    - text: BERT tells argumentative sentences in essays from the others.
      table: argumentation
      of: argumentative
      metric: macro_f1
    - text: BERT tells claims from premises.
      table: argumentation
      of: components
      corpus: essay-components
      metric: macro_f1

    - &table-1
      text: The sentiment features alone find propaganda sentences.
      table: vorakitphan-1
      of: lr-s
      metric: macro_f1
    - <<: *table-1
      text: The simplicity features alone find them.
      note: The study's departures say if a lexicon is not the paper's.
      of: lr-m
    - {<<: *table-1, text: The argumentation features alone find them., of: lr-a}
    - <<: *table-1
      text: The semantic features help a regression on BERT.
      note: They include the mean of BERT's token vectors, so a gain need not be the lexicons'.
      of: bert-lr-psm
      over: bert-lr-none
    - <<: *table-1
      text: The semantic features do hardly better than the argumentation features.
      of: bert-lr-psm
      over: bert-lr-a
      below: 0.02

    - &table-2
      text: The featured regression, with the semantic features, finds propaganda sentences.
      table: vorakitphan-2
      of: bert-lr-psm
      metric: macro_f1
    - {<<: *table-2, text: It does so on PTC too., corpus: ptc}
    - &ten-points
      <<: *table-2
      text: It gains about ten points on fine-tuned BERT.
      over: fine-tuned-bert
      above: 0.08
    - {<<: *ten-points, text: It gains them in the official metric too., metric: f1}
    - {<<: *table-2, text: It is ahead of fine-tuned BERT on PTC., over: fine-tuned-bert, corpus: ptc}
    - {<<: *table-2, text: It is ahead of fine-tuned T5., over: fine-tuned-t5}
    - {<<: *table-2, text: "It is ahead of the linear neuron, which won NLP4IF.", over: linear-neuron}
    - {<<: *table-2, text: It is ahead of the multi-granularity network., over: multi-granularity}
    - &no-added-value
      <<: *table-2
      text: The argumentation features add nothing to the semantic ones.
      of: bert-lr-psma
      over: bert-lr-psm
      below: 0.02
    - {<<: *no-added-value, text: They add nothing on PTC either., corpus: ptc}
    - <<: *table-2
      text: The features help the multi-granularity network.
      of: multi-granularity-featured
      over: multi-granularity
    - <<: *table-2
      text: The featured BiLSTM is very precise.
      of: featured-bilstm
      metric: macro_precision

    - &table-4
      text: RoBERTa with a CRF finds and names fragments, with the average read as a macro mean.
      table: vorakitphan-4
      of: roberta-crf@5
      metric: macro_f1
    - {<<: *table-4, text: "The same, with the average read as the paper calls it.", metric: f1}
    - {<<: *table-4, text: BERT with a CRF finds and names fragments., of: bert-crf@5}
    - <<: *table-4
      text: The CRF helps RoBERTa.
      note: As in the paper, the tagger with a CRF also has B and I tags, and the other has not.
      over: roberta-tokens
    - {<<: *table-4, text: The CRF helps BERT., of: bert-crf@5, over: bert-tokens}
    - <<: *table-4
      text: The features bring RoBERTa with a CRF no major gain.
      of: roberta-crf-all
      over: roberta-crf
      metric: f1
      below: 0.02
    - &beats-winner
      <<: *table-4
      text: RoBERTa with a CRF beats the published winner of NLP4IF on a frequent technique.
      metric: f1/Loaded_Language
      beats: yoosuf-yang
    - {<<: *beats-winner, text: It does so on a second., metric: "f1/Exaggeration,Minimisation"}
    - {<<: *beats-winner, text: And on a third., metric: f1/Appeal_to_fear-prejudice}

    - &table-6
      text: The sentence-span model with all features names the techniques of given spans.
      table: vorakitphan-6
      of: sentence-span-all@3
      note: The published figures of Table 6 are on test, whose labels are not public.
    - <<: *table-6
      text: It does so with the argumentation features alone.
      note: ""
      of: sentence-span-argumentation@3
    - <<: *table-6
      text: The features help it.
      note: The paper gives no figure without them.
      over: sentence-span-roberta
    - &beats-jurkiewicz
      <<: *table-6
      text: It beats the published winner of SemEval-2020 on a rare technique.
      note: ""
      metric: f1/Bandwagon,Reductio_ad_hitlerum
      beats: markers-average
    - <<: *beats-jurkiewicz
      text: It does so on a second.
      of: sentence-span-all@15
      metric: f1/Causal_Oversimplification
    - <<: *beats-jurkiewicz
      text: And on a third, with the argumentation features alone.
      of: sentence-span-argumentation@3
      metric: f1/Thought-terminating_Cliches

- name: basseto
  title: Basseto, Camposampiero and Pinto
  claims:
    - &span-model
      text: Classifying every span of up to ten words finds propaganda, on RoBERTa.
      table: basseto-2
      of: spans-roberta
    - <<: *span-model
      text: On test it would rank 8th of 45.
      note: The labels of test are not public.
      split: test
      published: 0.46072
    - {<<: *span-model, text: It finds propaganda on BERT., of: spans-bert}
    - {<<: *span-model, text: It finds propaganda on XLNet., of: spans-xlnet}
    - {<<: *span-model, text: RoBERTa does better than BERT., over: spans-bert}
    - {<<: *span-model, text: RoBERTa does better than XLNet., over: spans-xlnet}
    - text: The same network names the techniques of gold spans.
      table: basseto-cascade
      of: gold-techniques
    - &cascade
      text: The cascade, with a 15th class, is flawed by design and names no span.
      note: Their code compared word indices with character offsets, which lost the labels.
      table: basseto-cascade
      of: cascade-exact
      task: flc
      published: 0
      below: 0.02
    - {<<: *cascade, text: Partial matching does not save it., note: "", of: cascade-partial}

- name: table-4
  title: Table 4 of Vorakitphan et al., technique by technique
  note: Whether RoBERTa with a CRF reaches the score that the paper gives it after 5 epochs.
  claims:
    - {table: vorakitphan-4, of: roberta-crf@5, each_class: true}

- name: ours
  title: Our own questions
  verdicts: ["Yes", "No"]
  claims:
    - &detector
      text: Does our detector find spans better than the winners of SemEval-2020?
      table: detector
      of: detector
      beats: detector
    - {<<: *detector, text: "Does it name techniques better than they do?", task: tc}
    - &nlp4if
      <<: *detector
      text: Does it beat the highest figure on NLP4IF's sentences that may be a class F1?
      of: detector-nlp4if
      beats: detector-nlp4if
      corpus: nlp4if
      task: slc
    - {<<: *nlp4if, text: "Does it beat the highest macro F1 there?", metric: macro_f1}
    - text: Does it find spans better than its student?
      table: detector
      of: detector
      over: detector-fast
      published: null
    - &part
      text: Do the repeats help it to find spans?
      table: detector-ablation
      of: detector
      over: detector-no-repeats
    - {<<: *part, text: "Do they help it to name techniques?", task: tc}
    - {<<: *part, text: "Does the context help it to find spans?", over: detector-no-context}
    - {<<: *part, text: "Do the weights on short spans?", over: detector-even-loss}
    - {<<: *part, text: "Does self-training?", of: detector-self-trained, over: detector}
    - &chain
      text: Does the cascade of Basseto et al. beat the plain chain of their two models?
      table: basseto-cascade
      of: cascade-exact
      over: gold-techniques
      task: flc
    - {<<: *chain, text: "Does it with partial matching?", of: cascade-partial}
