"""Text from users' files, made to stay text in a spreadsheet and in Markdown."""

import re

from propspan.detector.outputs.display import harmless

# An underscore inside a word means nothing to Markdown.
MARKDOWN = re.compile(r"[\\`*\[\]<>&#|~$]|(?<![^\W_])_|_(?![^\W_])")


def for_markdown(text: str) -> str:
    return MARKDOWN.sub(r"\\\g<0>", re.sub(r"\s+", " ", harmless(text)))


def for_spreadsheet(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = harmless(text)
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky else text
