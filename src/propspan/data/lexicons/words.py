"""What counts as a word, in a sentence and in a lexicon alike."""

import re

WORD = re.compile(r"\w+(?:['-]\w+)*")


def straighten(text: str) -> str:
    return text.replace("’", "'").replace("‘", "'").replace("ʼ", "'")


def normalise(text: str) -> str:
    return straighten(text).lower()


def words_of(text: str) -> list[str]:
    """The words in lower case, with their inner apostrophes and hyphens."""
    return WORD.findall(normalise(text))
