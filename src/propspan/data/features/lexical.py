"""Score each sentence with a lexicon."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

import numpy as np

from propspan.data.corpora.corpus import Corpus
from propspan.data.features.store import Matrix, write_features
from propspan.data.lexicons.lexicon import Lexicon
from propspan.data.lexicons.words import words_of


def lexicon_features(output: Path, corpus: Path, lexicon: Path) -> None:
    """Store one lexicon's scores for each sentence of a corpus."""
    documents = Corpus.load(corpus).documents
    sentences = [doc.text_of(sentence) for doc in documents for sentence in doc.sentences]
    loaded = Lexicon.load(lexicon)
    matrix = score(sentences, loaded)
    write_features(output / "features.safetensors", documents, matrix, loaded.columns)


def score(sentences: Sequence[str], lexicon: Lexicon) -> Matrix:
    """Give a row for each sentence, of zeros where none of its words is in the lexicon."""
    row_of = {word: row for row, word in enumerate(lexicon.words)}

    @cache
    def rows_of(word: str) -> list[int]:
        """Look up the word itself, or else the word without 's, or else its hyphenated parts."""
        if word in row_of:
            return [row_of[word]]
        if (stem := word.removesuffix("'s")) in row_of:
            return [row_of[stem]]
        return [row_of[part] for part in stem.split("-") if part in row_of]

    matrix = np.zeros((len(sentences), len(lexicon.columns)), np.float32)
    for index, sentence in enumerate(sentences):
        if rows := list(chain.from_iterable(map(rows_of, words_of(sentence)))):
            total = lexicon.values.take(rows, axis=0).sum(axis=0)
            matrix[index] = total / len(rows) if lexicon.pooling == "mean" else total
    return matrix
