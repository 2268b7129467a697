"""What happens to a text when it is copied from a web page, a PDF or a chat."""

import random
import re
import unicodedata

LONG_WORD = re.compile(r"(?<!\S)[A-Za-z]{5,}(?=[.,]?(?:\s|$))")
SYLLABLE_END = re.compile(r"(?<=[A-Za-z][aeiou])(?=[b-df-hj-np-tv-z][aeiou][a-z])|(?<=\w-)(?=\w)")
LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
MARKDOWN = ["**{}**", "*{}*", "_{}_", "[{}](https://example.org/a_(b))", "[**{}**](/news)", "`{}`"]


def _in_some_words(text, change, share):
    chance = random.Random(0)
    return LONG_WORD.sub(
        lambda word: change(word[0], chance) if chance.random() < share else word[0], text
    )


def zero_width(text):
    def insert(word, chance):
        cut = chance.randrange(len(word) + 1)
        return word[:cut] + chance.choice("\u200b\u200c\u200d\u2060\ufeff") + word[cut:]

    return _in_some_words(text, insert, 0.5)


def soft_hyphens(text):
    return _in_some_words(text, lambda word, _: SYLLABLE_END.sub("\xad", word), 1)


def ligatures(text):
    return re.sub("|".join(LIGATURES), lambda match: LIGATURES[match[0]], text)


def markdown(text):
    return "# " + _in_some_words(
        text, lambda word, chance: chance.choice(MARKDOWN).format(word), 0.2
    )


def with_accents(text):
    """A clean text in which there is something to decompose."""
    return _in_some_words(text, lambda word, _: word.replace("e", "é"), 0.05)


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def line_end_hyphens(text, width=60):
    """Fill each line as a typesetter does, breaking words at syllables and at their own hyphens."""
    lines = []
    for line in text.split("\n"):
        while len(line) > width and (space := line.rfind(" ", 1, width)) > 0:
            cuts = [cut.start() for cut in SYLLABLE_END.finditer(line, space, width + 2)]
            if cuts:
                lines.append(line[: cuts[-1]].removesuffix("-") + "-")
            else:
                lines.append(line[:space])
            line = line[cuts[-1] if cuts else space + 1 :]
        lines.append(line)
    return "\n".join(lines)


PASTINGS = [zero_width, soft_hyphens, ligatures, markdown, decomposed, line_end_hyphens]
