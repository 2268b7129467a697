"""What counts as a word, in a sentence and in a lexicon alike."""

import re

WORD = re.compile(r"\w+(?:['-]\w+)*")


def straighten(text: str) -> str:
    """Turn curly apostrophes into straight ones."""
    return text.replace("’", "'").replace("‘", "'").replace("ʼ", "'")


def normalise(text: str) -> str:
    """Put text in the form in which words are looked up: lower case, with straight apostrophes."""
    return straighten(text).lower()


def words_of(text: str) -> list[str]:
    """List a text's words in lower case, with their inner apostrophes and hyphens."""
    return WORD.findall(normalise(text))
