"""Text from users' files, made to stay text in a spreadsheet, in Markdown and in UTF-8."""

import re

from propspan.detector.outputs.display import harmless

# An underscore inside a word means nothing to Markdown.
MARKDOWN = re.compile(r"[\\`*\[\]<>&#|~$]|(?<![^\W_])_|_(?![^\W_])")
SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON can spell but UTF-8 cannot, and keep all the rest."""
    return SURROGATE.sub("\ufffd", text)


def for_markdown(text: str) -> str:
    """The text on one line, with a backslash before each character that Markdown would act on."""
    return MARKDOWN.sub(r"\\\g<0>", re.sub(r"\s+", " ", harmless(text)))


def for_spreadsheet(text: str) -> str:
    """Put an apostrophe before text that starts like a formula, which a spreadsheet would run."""
    text = harmless(text)
    risky = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if risky else text
