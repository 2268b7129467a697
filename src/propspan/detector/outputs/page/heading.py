"""How a page introduces an article: its headline, its byline, and a key for links to it."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Self

from propspan.detector.outputs.display import one_line, shown_text
from propspan.detector.outputs.spool import as_text
from propspan.detector.results import Detection

# What tables and pages call these fields, in any letter case. The first that has a value counts.
TITLE = ("title", "headline")
BYLINE = (
    ("site", "outlet", "source", "publisher", "publication"),
    ("author", "byline"),
    ("date", "published", "published_at", "publication_date"),
)
LONGEST_OPENING = 140
WEB_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class ArticleHeading:
    """Every value is harmless text on one line."""

    key: str
    """A digest of the text and one of the rest, so that a link outlives added and renamed files."""
    id: str
    title: str
    opening: str
    """The start of the first line, which stands in a list for a missing title."""
    byline: list[str]
    address: str | None
    """The article's place on the web, if its `url` is a web address."""
    other_fields: list[tuple[str, str]]

    @classmethod
    def of(cls, detection: Detection) -> Self:
        """Read the heading from an article's text and fields."""
        shown = [(_shown(name), _shown(value)) for name, value in detection.fields.items()]
        fields = {name: value for name, value in shown if value}
        names = {name.casefold(): name for name in fields}

        def take(candidates: tuple[str, ...]) -> str:
            return next((fields.pop(names[name]) for name in candidates if name in names), "")

        title, byline = take(TITLE), [value for kind in BYLINE if (value := take(kind))]
        url = fields.get(names.get("url", "url"), "")
        address = take(("url",)) if WEB_ADDRESS.fullmatch(url) else None
        id = _shown(detection.id)
        key = f"{_digest(detection.text)[:10]}-{_digest(repr((id, shown)))[:6]}"
        return cls(key, id, title, _opening(detection.text), byline, address, list(fields.items()))


def _shown(value: Any) -> str:
    return "" if value is None else one_line(as_text(value))


def _opening(text: str) -> str:
    start = shown_text(text.lstrip("\ufeff").lstrip()[: LONGEST_OPENING + 1])
    line = start.partition("\n")[0]
    return _shown(line if len(line) <= LONGEST_OPENING else f"{line.rsplit(' ', 1)[0]}…")


def _digest(text: str) -> str:
    return sha256(text.encode(errors="surrogatepass")).hexdigest()
