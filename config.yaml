# The full study: the papers' protocol, which takes days on a GPU.
# A file given with --configfile is merged over this one: mappings key by key, lists whole.

# The name of the study's folders under data/, models/ and results/.
study: full
# Stop before training or encoding on a machine that has no GPU.
require_gpu: true
# How this study departs from the papers. Printed under each table.
departures: []
# Patterns of the experiments to run. What these depend on runs too.
only: ["*"]
# For every experiment that lists no seeds of its own.
seeds: [1, 2, 3, 4, 5]

# A folder with a subfolder for each source, to be read in place of the published data.
local_sources: null
# Sources to fetch beyond those that the corpora and lexicons below name.
# src/propspan/sources/catalog.yaml lists them all.
extra_sources: [ptc-test, news-train, news-test]

# Short names, so that a study can swap an encoder everywhere. Each value, and any `encoder`
# below, is a Hugging Face name or a folder.
encoders:
  bert: google-bert/bert-base-uncased

# `validation_share` (0.1) is the part of the training articles held out where the publishers
# give no validation split.
corpora:
  ptc: {source: ptc, format: ptc}
  nlp4if: {source: nlp4if, format: nlp4if}
  essay-sentences: {source: essays, format: essay_sentences}
  essay-components: {source: essays, format: essay_components}

# Each lexicon's reader, and the sources that it reads.
lexicons:
  inquirer: {format: inquirer, sources: [inquirer]}
  concreteness: {format: concreteness, sources: [concreteness]}
  subjectivity: {format: subjectivity, sources: [subjectivity]}
  sentiwordnet: {format: sentiwordnet, sources: [sentiwordnet]}
  emotions: {format: depechemood_plus, sources: [depechemood-plus]}
  vad: {format: vad, sources: [vad]}
  connotation: {format: connotation, sources: [connotation]}
  politeness: {format: politeness, sources: [politeness-positive, politeness-negative]}
  imageability: {format: imageability, sources: [imageability-predicted]}

# Section 4 of Vorakitphan et al. The first three are its "semantic" features.
feature_groups:
  persuasion:
    lexicons: [inquirer, concreteness, subjectivity]
    mean_vector_of: bert # the mean of this encoder's token vectors
  sentiment:
    lexicons: [sentiwordnet, emotions, vad, connotation, politeness]
  simplicity:
    lexicons: [imageability]
    surface: true # lengths, letters and pronouns
  argumentation:
    classifiers: [argumentative, components] # the [CLS] vector of each one's first seed

# One entry for each row of a table. It trains once for each of its `corpora` and `seeds`.
# `system` names a folder of src/propspan/systems, whose Settings list the other keys:
#   encoder         is fine-tuned
#   frozen_encoder  gives cached [CLS] vectors
#   features        names feature groups
#   epochs          lists the epochs to predict after; tables show the best on validation data
experiments:
  # Vorakitphan et al., section 4.4
  argumentative: &argumentative
    system: sentence_classifier
    corpora: [essay-sentences]
    seeds: [1, 2, 3]
    encoder: bert
    learning_rate: 1e-5
    epochs: [4]
  components: {<<: *argumentative, corpora: [essay-components]}

  # Their Table 1. The letters are Persuasion, Sentiment, siMplicity and Argumentation.
  lr-p: &lr {system: logistic_regression, corpora: [nlp4if], features: [persuasion]}
  lr-s: {<<: *lr, features: [sentiment]}
  lr-m: {<<: *lr, features: [simplicity]}
  lr-a: {<<: *lr, features: [argumentation]}
  lr-ps: {<<: *lr, features: [persuasion, sentiment]}
  lr-pm: {<<: *lr, features: [persuasion, simplicity]}
  lr-pa: {<<: *lr, features: [persuasion, argumentation]}
  lr-sm: {<<: *lr, features: [sentiment, simplicity]}
  lr-sa: {<<: *lr, features: [sentiment, argumentation]}
  lr-ma: {<<: *lr, features: [simplicity, argumentation]}
  lr-pma: {<<: *lr, features: [persuasion, simplicity, argumentation]}
  lr-psa: {<<: *lr, features: [persuasion, sentiment, argumentation]}
  lr-sma: {<<: *lr, features: [sentiment, simplicity, argumentation]}
  lr-psm: {<<: *lr, features: [persuasion, sentiment, simplicity]}
  lr-psma: {<<: *lr, features: [persuasion, sentiment, simplicity, argumentation]}
  bert-lr-p: &bert-lr {<<: *lr, frozen_encoder: bert}
  bert-lr-s: {<<: *bert-lr, features: [sentiment]}
  bert-lr-m: {<<: *bert-lr, features: [simplicity]}
  bert-lr-a: {<<: *bert-lr, features: [argumentation]}
  bert-lr-ps: {<<: *bert-lr, features: [persuasion, sentiment]}
  bert-lr-pm: {<<: *bert-lr, features: [persuasion, simplicity]}
  bert-lr-pa: {<<: *bert-lr, features: [persuasion, argumentation]}
  bert-lr-sm: {<<: *bert-lr, features: [sentiment, simplicity]}
  bert-lr-sa: {<<: *bert-lr, features: [sentiment, argumentation]}
  bert-lr-ma: {<<: *bert-lr, features: [simplicity, argumentation]}
  bert-lr-pma: {<<: *bert-lr, features: [persuasion, simplicity, argumentation]}
  bert-lr-psa: {<<: *bert-lr, features: [persuasion, sentiment, argumentation]}
  bert-lr-sma: {<<: *bert-lr, features: [sentiment, simplicity, argumentation]}

  # Their Table 2, whose first two entries here are also the last two of Table 1
  bert-lr-psm:
    <<: *bert-lr
    corpora: [nlp4if, ptc]
    features: [persuasion, sentiment, simplicity]
  bert-lr-psma:
    <<: *bert-lr
    corpora: [nlp4if, ptc]
    features: [persuasion, sentiment, simplicity, argumentation]
  frozen-bert:
    system: frozen_linear
    corpora: [nlp4if, ptc]
    frozen_encoder: bert
    learning_rate: 1e-3
    batch_size: 32
    schedule: linear
    epochs: [10]
  fine-tuned-bert:
    system: sentence_classifier
    corpora: [nlp4if, ptc]
    encoder: bert
    learning_rate: 5e-5
    schedule: linear
    epochs: [1, 2, 3]
