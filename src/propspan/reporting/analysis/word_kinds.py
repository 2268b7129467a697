"""Coarse kinds of English word, from closed lists. A word in two lists counts as the first."""

from propspan.core.pronouns import PRONOUNS
from propspan.systems.shared.enumeration.words import DETERMINERS, is_punctuation

_CLOSED = {
    "Determiner": " ".join(DETERMINERS),
    "Pronoun": " ".join(PRONOUNS),
    "Preposition": "about above across after against along amid among around as at before behind "
    "below beneath beside between beyond by despite down during for from in inside into near of "
    "off on onto out outside over since through throughout to toward towards under until up upon "
    "with within without",
    "Conjunction": "although and because but if nor or so than though unless when whereas whether "
    "while yet",
    "Auxiliary verb": "am are be been being can could did do does had has have is may might must "
    "shall should was were will would",
}
_KIND_OF = {word: kind for kind, words in reversed(_CLOSED.items()) for word in words.split()}
KINDS = ("Capitalised word", "Other content word", "Number", *_CLOSED, "Quote", "Other punctuation")


def kind_of(word: str) -> str:
    """The one of `KINDS` that a word or a punctuation mark belongs to."""
    if is_punctuation(word):
        return "Quote" if word in "\"'‘’“”" else "Other punctuation"
    if word[0].isdigit():
        return "Number"
    content = "Capitalised word" if word[0].isupper() else "Other content word"
    return _KIND_OF.get(word.casefold(), content)
