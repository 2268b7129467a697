"""A saved web page: its article, without menus, scripts or readers' comments."""

import io
import logging
import re
import warnings
from contextlib import suppress
from datetime import date

from lxml.html import HtmlElement

from propspan.detector.inputs.binary import MOST_MARKUP, read_whole
from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.errors import UnreadableError, parsing

# Its downloader, which we never use, warns that it could not use a SOCKS proxy.
with warnings.catch_warnings(action="ignore"):
    import trafilatura

FURNITURE = [
    "//nav | //aside | //footer",
    "//*[@role='navigation' or @role='complementary' or @role='contentinfo']",
]
"""Trafilatura takes these back in when it finds an article to be short."""
PUBLISHED = (
    "//meta[@property='article:published_time' or @name='article:published_time']/@content",
    "//*[@itemprop='datePublished']/@*[name()='content' or name()='datetime']",
    "//meta[@name='date' or @name='pubdate' or @name='DC.date.issued']/@content",
    "//time[@pubdate or contains(@class, 'published')]/@datetime",
)
PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]*)"')
DEEPEST = 255
"""At this depth, which tags that are never closed can reach, the parser silently stops."""
NO_ARTICLE = "no article on this page; if scripts draw it, save it from a browser as a single file"

# Their notes on odd pages would reach standard error without the file's name.
for library in ("trafilatura", "htmldate"):
    logging.getLogger(library).addHandler(logging.NullHandler())


def read_page(stream: io.BufferedReader) -> Extract:
    """The article in an HTML file. Pages bring their own encodings."""
    return article_in(read_whole(stream, MOST_MARKUP).getvalue())


def article_in(page: bytes | str) -> Extract:
    """A page's article under its headline, with its title, site and date, or None for each."""
    with parsing("a web page"):
        if (tree := trafilatura.load_html(page)) is None:
            raise UnreadableError(NO_ARTICLE)
        if tree.xpath("/*" * DEEPEST):
            raise UnreadableError(f"its HTML is nested past the limit of {DEEPEST} tags")
        about = trafilatura.extract_metadata(tree, extensive=False)
        fields = {"title": about.title, "site": about.sitename, "date": _published(tree)}
        headlines = [" ".join(h1.text_content().split()) for h1 in tree.iter("h1")]
        text = trafilatura.extract(tree, include_comments=False, prune_xpath=FURNITURE)
    if not text:
        raise UnreadableError(NO_ARTICLE)
    paragraphs = text.split("\n")
    if about.title in headlines and about.title not in paragraphs:
        paragraphs.insert(0, about.title)
    return Extract("\n\n".join(paragraphs), fields)


def _published(tree: HtmlElement) -> str | None:
    """The day that the page gives as its day of publication.

    Trafilatura's own date is a guess from any date on the page, or from its address.
    """
    structured = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
    first, *others = map(tree.xpath, PUBLISHED)
    for stated in (first, PUBLISHED_IN_JSON.findall(structured), *others):
        # Several days are those of other articles too, with no telling which is whose.
        if len(days := {value.strip()[:10] for value in stated}) == 1:
            with suppress(ValueError):
                return date.fromisoformat(days.pop()).isoformat()
    return None
