# The full study is config.yaml as it stands. This file lets `STUDY=full dvc repro` name it.
study: full
