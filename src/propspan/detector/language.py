"""Tell which language a text is in, offline, and whether a model can read it.

A few passages from all over the text are judged one by one, so that a long text costs no more than
a short one, and a foreign passage does not decide for the whole.

Naming the language and turning a text away are two questions. One Russian word could as well be
Bulgarian, so it has no name, but it is clearly not English.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from threading import Lock, Thread
from typing import Any, Self

from propspan.core.errors import UserError

PASSAGE_LENGTH = 400
MOST_PASSAGES = 16
LEAST_PROBABILITY = 0.6
"""A language is named if its mean probability over the text is at least this."""
FOREIGN_ODDS = 100
"""A passage is foreign if another language is this many times as likely as the model's own."""
FOREIGN_SHARE = 0.75
"""A text is foreign if at least this share of its passages is."""

NO_LANGUAGE = "zxx"
"""The identifier's label for numbers, addresses and markup."""
VARIETIES = {
    "ary": "ar", "arz": "ar", "nn": "no", "pcm": "en", "uzs": "uz", "wuu": "zh", "yue": "zh",
}  # fmt: skip
"""Labels that take much of the probability of a short text in the standard language."""
TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*")
NAMES = {
    "ar": "Arabic", "de": "German", "en": "English", "es": "Spanish", "fa": "Persian",
    "fr": "French", "he": "Hebrew", "hi": "Hindi", "id": "Indonesian", "it": "Italian",
    "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "ru": "Russian", "tr": "Turkish", "uk": "Ukrainian", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip
LOADING = Lock()


@dataclass(frozen=True)
class LanguageGuess:
    """The probability of each language, for each of a text's passages that holds any."""

    passages: tuple[dict[str, float], ...]

    @classmethod
    def of(cls, text: str) -> Self:
        """Judge passages from all over a text."""
        judged = map(_probabilities, _passages(text))
        return cls(tuple(passage for passage in judged if passage))

    @property
    def language(self) -> str | None:
        """The ISO 639 code, or None where the text is too short or too mixed to tell."""
        means: dict[str, float] = defaultdict(float)
        for passage in self.passages:
            for language, probability in passage.items():
                means[language] += probability / len(self.passages)
        return next((name for name, mean in means.items() if mean >= LEAST_PROBABILITY), None)

    def rules_out(self, languages: Collection[str], odds: float = FOREIGN_ODDS) -> bool:
        """Whether the text is clearly in none of these languages."""
        foreign = sum(
            max(passage.values()) >= odds * sum(passage.get(name, 0) for name in languages)
            for passage in self.passages
        )
        return foreign > 0 and foreign >= FOREIGN_SHARE * len(self.passages)


def language_of(text: str) -> str | None:
    """The ISO 639 code of a text's language, or None where it is too short or too mixed to tell."""
    return LanguageGuess.of(text).language


def mostly_in(sentences: Sequence[str], languages: Collection[str]) -> bool:
    """Whether over half of the letters lie in sentences of these languages.

    A passage that mixes scripts is judged by its bytes, so there a few Arabic words outweigh many
    English ones. A sentence seldom mixes them.
    """
    lead = 0
    for sentence in sentences[:: ceil(len(sentences) / MOST_PASSAGES) or 1]:
        passage = sentence[:PASSAGE_LENGTH]
        letters = sum(map(str.isalpha, passage))
        lead += letters if language_of(passage) in languages else -letters
    return lead > 0


def language_code(tag: str) -> str:
    """The code in what a user wrote for a language, as `en` is in "EN" and in "en-GB"."""
    if match := TAG.fullmatch(tag.strip().lower()):
        return match[1]
    raise UserError(f"The language must be a code such as en or de, and is {tag!r}")


def language_name(code: str) -> str:
    """A language as a message calls it."""
    return NAMES.get(code, f"the language {code!r}")


def _passages(text: str) -> Iterator[str]:
    count = min(ceil(len(text) / PASSAGE_LENGTH), MOST_PASSAGES)
    for index in range(count):
        start, stop = len(text) * index // count, len(text) * (index + 1) // count
        passage = text[start : min(stop, start + PASSAGE_LENGTH)]
        if any(map(str.isalpha, passage)):
            yield passage


def _probabilities(passage: str) -> dict[str, float]:
    ranking = _identifier().rank(passage)
    probabilities: dict[str, float] = defaultdict(float)
    if ranking[0][0] != NO_LANGUAGE:
        for label, probability in ranking:
            probabilities[VARIETIES.get(label, label)] += probability
    return dict(probabilities)


def load_in_background() -> None:
    """Start to unpack the identifier's tables, which takes half a second of another core."""
    Thread(target=_identifier, daemon=True).start()


def _identifier() -> Any:
    with LOADING:
        return _load_identifier()


@cache
def _load_identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
