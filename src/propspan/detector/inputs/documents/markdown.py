"""Markdown, as the text that it shows."""

import io
import re

from markdown_it import MarkdownIt

from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.documents.markup import text_of_markup
from propspan.detector.inputs.text import BYTE_ORDER_MARK, read_text

FRONT_MATTER = re.compile(
    r"\A(---|\+\+\+)[ \t\r]*\n(?=[\w-]+ *[:=]).*?\n\1[ \t\r]*(?:\n|\Z)", re.DOTALL
)
"""The YAML or TOML settings with which blogs begin a post."""


def read_markdown(stream: io.BufferedReader, encoding: str) -> Extract:
    """The text without marks, links' addresses and front matter. Lines break where they did."""
    source = FRONT_MATTER.sub("", read_text(stream, encoding).removeprefix(BYTE_ORDER_MARK))
    # Nesting past the limit would be dropped, and the default of 20 is only ten levels of a list.
    renderer = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    html = renderer.render(source).replace("<br />\n", "\n")
    return Extract(text_of_markup(html, keep_lines=True))
