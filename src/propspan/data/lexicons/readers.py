"""Turn each publisher's rows into scores for words, as section 4 of Vorakitphan et al. has them.

Sentences are not tagged or disambiguated, so a word gets one row whatever its sense.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from propspan.data.lexicons.inflection import with_inflections
from propspan.data.lexicons.lexicon import Lexicon, Scores
from propspan.data.lexicons.tables import Table
from propspan.data.lexicons.words import normalise

EMOTIONS = ("afraid", "amused", "angry", "annoyed", "dont_care", "happy", "inspired", "sad")
POLARITIES = ("positive", "negative", "neutral")
STRENGTHS = {"weaksubj": 0.5, "strongsubj": 1.0}


def inquirer(table: Table) -> Lexicon:
    """Score a word 1 in each General Inquirer category of its first sense."""
    categories = [
        name for name in table[0] if name not in {"Entry", "Source", "Othtags", "Defined"}
    ]
    scores: dict[str, list[bool]] = {}
    for row in table:
        word = normalise(row["Entry"].partition("#")[0])
        scores.setdefault(word, [bool(row[name].strip()) for name in categories])
    return Lexicon.of(with_inflections(scores), categories)


def concreteness(table: Table) -> Lexicon:
    """Score a word by the z-score of its concreteness rating."""
    return standardised(table, {"rating": "Conc.M"})


def subjectivity(table: Table) -> Lexicon:
    """Score a weakly subjective word 0.5 and a strong one 1.

    A word that is listed as both is strong. Only the entries marked as stems are inflected.
    """

    def strengths(rows: Iterable[dict[str, str]]) -> Scores:
        weak_first = sorted(rows, key=lambda row: STRENGTHS[row["type"]])
        return {normalise(row["word1"]): [STRENGTHS[row["type"]]] for row in weak_first}

    stems = strengths(row for row in table if row["stemmed1"] == "y")
    return Lexicon.of({**with_inflections(stems), **strengths(table)}, ["strength"])


def sentiwordnet(table: Table) -> Lexicon:
    """Score a word by the mean of its senses' polarities.

    WordNet numbers a word's senses from the most frequent, so sense n has the weight 1/n.
    """
    entries = []
    for row in table:
        positive, negative = float(row["positive"]), float(row["negative"])
        for term in row["terms"].split():
            word, sense = term.replace("_", " ").rsplit("#", 1)
            entries.append((word, [positive, negative, 1 - positive - negative], 1 / int(sense)))
    return Lexicon.of(with_inflections(weighted_means(entries)), POLARITIES)


def depechemood_plus(table: Table) -> Lexicon:
    """Score a word's emotions by DepecheMood++, which lists inflected forms itself."""
    return Lexicon.of(means((row["word"], emotions(row)) for row in table), EMOTIONS, "mean")


def depechemood_2014(table: Table) -> Lexicon:
    """Score a word's emotions by the first DepecheMood, as the mean over its parts of speech."""
    scores = means((row["word"].rpartition("#")[0], emotions(row)) for row in table)
    return Lexicon.of(with_inflections(scores), EMOTIONS, "mean")


def vad(table: Table) -> Lexicon:
    """Score a word by the z-scores of its valence, arousal and dominance."""
    fields = {"valence": "V.Mean.Sum", "arousal": "A.Mean.Sum", "dominance": "D.Mean.Sum"}
    return standardised(table, fields)


def connotation(table: Table) -> Lexicon:
    """Score a word's connotation: its 1 is shared among the labels of its parts of speech."""
    scores = means(
        (row["word_pos"].rpartition("_")[0], one_hot(row["label"], POLARITIES)) for row in table
    )
    return Lexicon.of(with_inflections(scores), POLARITIES)


def politeness(positive: Table, negative: Table) -> Lexicon:
    """Score a word 1 for each list that holds it. The lists spell out their inflected forms."""
    lists = [{normalise(row["word"]) for row in table} for table in (positive, negative)]
    scores = {word: [word in words for words in lists] for word in sorted(set().union(*lists))}
    return Lexicon.of(scores, ["positive", "negative"])


def imageability(table: Table) -> Lexicon:
    """Score how likely a word is to be abstract or concrete. A seed label has probability 1."""

    def probabilities(row: dict[str, str]) -> Sequence[float]:
        if "probabilities" not in row:
            return one_hot(row["label"], ("A", "C"))
        predicted = json.loads(row["probabilities"])
        return predicted["A"], predicted["C"]

    scores = means((row["word"], probabilities(row)) for row in table)
    return Lexicon.of(with_inflections(scores), ["abstract", "concrete"])


def standardised(table: Table, fields: dict[str, str]) -> Lexicon:
    """Make a lexicon of z-scores.

    They are taken over the publishers' rows before inflection, so that a lemma with many forms
    weighs no more than another.
    """
    ratings = np.array([[float(row[field]) for field in fields.values()] for row in table])
    z_scores = (ratings - ratings.mean(axis=0)) / ratings.std(axis=0)
    scores = means(zip((row["Word"] for row in table), z_scores.tolist(), strict=True))
    return Lexicon.of(with_inflections(scores), list(fields))


def emotions(row: dict[str, str]) -> list[float]:
    """Give a row's scores in the order of EMOTIONS."""
    return [float(row[emotion.upper()]) for emotion in EMOTIONS]


def one_hot(label: str, labels: Sequence[str]) -> list[bool]:
    """Say for each of the labels whether it is the given one."""
    if label not in labels:
        raise ValueError(f"the label {label!r} is not one of {', '.join(labels)}")
    return [label == other for other in labels]


def means(entries: Iterable[tuple[str, Sequence[float]]]) -> Scores:
    """Average the entries of each word."""
    return weighted_means((word, values, 1) for word, values in entries)


def weighted_means(entries: Iterable[tuple[str, Sequence[float], float]]) -> Scores:
    """Average each word's entries by weight. Phrases are left out: words are scored one by one."""
    terms: dict[str, list[list[float]]] = defaultdict(list)
    weights: dict[str, float] = defaultdict(float)
    for entry, values, weight in entries:
        if " " not in (word := normalise(entry)):
            terms[word].append([weight * value for value in values])
            weights[word] += weight
    return {
        word: [sum(column) / weights[word] for column in zip(*rows, strict=True)]
        for word, rows in terms.items()
    }
