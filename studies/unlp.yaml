# Trains the released multilingual detector further on Ukrainian posts, as you would on your own
# corpus. UNLP is non-commercial, so this study releases nothing.
study: unlp
require_gpu: false
departures:
  - The detector learns from 200 of UNLP's Ukrainian posts, with one seed.

only: [mark-everything, multilingual-abroad, multilingual-further]
run_on: [unlp-uk]
seeds: [1]
corpora:
  unlp-uk: {training_articles: 200, validation_share: 0.04}

experiments:
  multilingual-abroad: {detector: multilingual}
  multilingual-further:
    extends: detector-multilingual
    start_from: multilingual
    teachers: []
    learning_rate: 2e-4
    epochs: [2]
    # It is now a detector of Ukrainian, whose threshold the validation posts choose.
    tuning: {other_languages: [], least_threshold: 0}
