"""The same news in several languages, from NTREX, to make a detector's rates comparable."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from propspan.core.errors import UserError

LANGUAGES = {
    "src.eng": "en", "ref.arb": "ar", "ref.deu": "de", "ref.fra": "fr",
    "ref.rus": "ru", "ref.spa": "es", "ref.ukr": "uk", "ref.zho-CN": "zh",
}  # fmt: skip
ENDS_SENTENCE = re.compile(r"""[.?!:]["'”’)]*\s*$""")

Articles = dict[str, list[str]]
"""For each language, the same articles in the same order."""


class Translations(BaseModel, frozen=True):
    """Articles to learn from, and others to measure on."""

    learning: Articles
    measuring: Articles

    def save(self, folder: Path) -> None:
        """Write the articles into a folder."""
        (folder / "translations.json").write_text(self.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read the articles in a folder."""
        return cls.model_validate_json((folder / "translations.json").read_bytes())


def build_translations(output: Path, folder: Path, articles: int | None) -> None:
    """Keep this many articles: the files' first ones to learn from, and their last to measure on.

    An article starts at a headline, which is an English line without a stop. A few other lines
    lack one too, which is why each part is one stretch of the files.
    """
    lines = {
        code: (folder / f"newstest2019-{name}.txt").read_text("utf-8").rstrip("\n").split("\n")
        for name, code in LANGUAGES.items()
    }
    english = lines["en"]
    if uneven := [code for code in lines if len(lines[code]) != len(english)]:
        raise UserError(f"{folder}: {', '.join(uneven)} must have as many lines as the English")
    headlines = (n for n, line in enumerate(english) if n and not ENDS_SENTENCE.search(line))
    extents = list(pairwise([0, *headlines, len(english)]))
    if not (half := min(articles or len(extents), len(extents)) // 2):
        raise UserError(f"{folder} must give at least two articles")
    learning, measuring = (
        {code: ["\n".join(lines[code][start:stop]) for start, stop in part] for code in lines}
        for part in (extents[:half], extents[-half:])
    )
    Translations(learning=learning, measuring=measuring).save(output)
