"""Find the Markdown in pasted text, as edits that leave what a reader of the page would see.

Markdown parsers give no offsets within a line, and they would also rewrite plain text. So only the
markup that plain text hardly ever holds is taken: "f**k", "2 * 3", a_name and a list's dashes stay.
"""

import re
from collections.abc import Iterator

from propspan.detector.edits import Edit

ADDRESS = r"\((?:[^\s()]|\([^\s()]{0,200}\)){1,2000}+(?: \"[^\"\n]{0,200}\")?\)"
MARKUP = re.compile(
    rf"!?\[(?P<label>[^\[\]]{{0,1000}}+)\](?=\([^\s()]{{0,2000}}?[./#]){ADDRESS}"
    r"|^(?:> ?){1,8}(?:#{1,6} +)?|^#{1,6} +(?!\d)"
    r"|\\(?=[*_#\[\]()`>!.+-])",
    re.MULTILINE,
)
"""A link or an image, the start of a block quote or of a heading, and an escape."""

DELIMITER = re.compile(r"\*+|_+|~~+|`+|\n[ \t\r]*\n")
LONGEST_DELIMITER = 3
LONGEST_EMPHASIS = 2_000


def markdown_markup(text: str) -> Iterator[Edit]:
    """Delete the markup of links, headings, block quotes and escapes."""
    for match in MARKUP.finditer(text):
        if match["label"]:
            yield Edit(match.start(), match.start("label"))
            yield Edit(match.end("label"), match.end())
        else:
            yield Edit(*match.span())


def markdown_emphasis(text: str) -> Iterator[Edit]:
    """Delete the pairs of delimiters that stand around whole words, within a paragraph."""
    edits = []
    opened: dict[str, Edit] = {}
    for match in DELIMITER.finditer(text):
        delimiter, edit = match[0], Edit(*match.span())
        before, after = text[edit.start - 1 : edit.start], text[edit.end : edit.end + 1]
        if delimiter.isspace():
            opened.clear()
        elif len(delimiter) > LONGEST_DELIMITER or delimiter == "``":
            continue
        elif delimiter in opened and before.strip() and not after.isalnum():
            opening = opened.pop(delimiter)
            if edit.start - opening.end <= LONGEST_EMPHASIS:
                edits += [opening, edit]
        elif after.strip() and not before.isalnum() and before not in ("@", "#", "/"):
            opened[delimiter] = edit
    return iter(sorted(edits))
