"""Runs on a few sample articles, without the workflow."""

import json

import numpy as np

from propspan.data.corpora.articles import read_ptc
from propspan.data.corpora.leakage import fingerprints_of
from propspan.data.features.store import write_features
from propspan.systems.sentences import flags_of
from propspan.training.record import read_predictions
from propspan.training.run import Run
from support import SAMPLE


def memorising_run(folder, articles=3, seed=1):
    """A run with the same articles in each split, whose first feature gives the label away."""
    corpus = read_ptc(SAMPLE / "ptc", 0.1)
    documents = [document for document in corpus.train if document.spans][:articles]
    splits = dict.fromkeys(["train", "validation", "evaluation"], documents)
    folder.mkdir(parents=True, exist_ok=True)
    corpus.model_copy(update=splits).save(folder)
    (folder / "fingerprints.json").write_text(json.dumps(fingerprints_of(documents)))

    flags = np.array(flags_of(documents))
    matrix = np.random.default_rng(0).normal(size=(len(flags), 4)).astype(np.float32)
    matrix[:, 0] += 10 * flags - 5
    features = folder / "features.safetensors"
    write_features(features, documents, matrix, list("abcd"))
    return Run(
        name="test",
        seed=seed,
        corpus_folder=folder,
        feature_files=[features],
        vector_files=[features],
    )


def last_predictions(output):
    return list(read_predictions(output, "validation"))[-1][1]
