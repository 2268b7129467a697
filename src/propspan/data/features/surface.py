"""The features of simplicity that need no download: length, letters and pronouns."""

import re
import unicodedata
from collections import Counter
from pathlib import Path
from string import ascii_lowercase

import numpy as np

from propspan.core.pronouns import PRONOUNS
from propspan.data.corpora.corpus import Corpus
from propspan.data.features.store import write_features
from propspan.data.lexicons.words import straighten, words_of

LENGTHS = ("characters_per_word", "characters", "words", "punctuation", "capitals")
COLUMNS = (
    *(f"length.{name}" for name in LENGTHS),
    *(f"letters.{letter}" for letter in (*ascii_lowercase, "other")),
    *(f"pronouns.{pronoun}" for pronoun in PRONOUNS),
)
# In news, this spelling is the country far more often than a shouted pronoun.
UNITED_STATES = re.compile(r"\bUS\b")


def surface_features(output: Path, corpus: Path) -> None:
    """Store the lengths, letter counts and pronouns of each sentence of a corpus."""
    documents = Corpus.load(corpus).documents
    texts = (straighten(doc.text_of(sentence)) for doc in documents for sentence in doc.sentences)
    matrix = np.array(
        [lengths(text) + letters(text) + pronouns(text) for text in texts], np.float32
    )
    write_features(output / "features.safetensors", documents, matrix, COLUMNS)


def lengths(text: str) -> list[float]:
    """Measure a sentence in each of the ways that LENGTHS names."""
    words = words_of(text)
    categories = Counter(map(unicodedata.category, text))
    punctuation = sum(count for name, count in categories.items() if name.startswith("P"))
    characters_per_word = sum(map(len, words)) / max(len(words), 1)
    return [characters_per_word, len(text), len(words), punctuation, categories["Lu"]]


def letters(text: str) -> list[float]:
    """Count each letter from a to z in either case, and then all other characters."""
    counts = list(map(text.lower().count, ascii_lowercase))
    return [*counts, len(text) - sum(counts)]


def pronouns(text: str) -> list[float]:
    """Say for each pronoun whether the sentence holds it."""
    words = words_of(UNITED_STATES.sub("", text))
    present = {*words, *(word.rpartition("'")[0] for word in words)}  # "they're" holds "they".
    return [pronoun in present for pronoun in PRONOUNS]
