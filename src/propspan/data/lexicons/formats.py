"""The names of the lexicon formats, apart from their readers so that a config loads quickly."""

from typing import Literal

Format = Literal[
    "inquirer",
    "concreteness",
    "subjectivity",
    "sentiwordnet",
    "depechemood_plus",
    "depechemood_2014",
    "vad",
    "connotation",
    "politeness",
    "imageability",
]
