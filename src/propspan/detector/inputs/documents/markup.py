"""All the text of a piece of HTML, such as a table's cell or a converted document."""

import re
from collections.abc import Mapping

from propspan.detector.inputs.errors import UnreadableError

BLOCK_NAMES = (
    "address|article|aside|blockquote|body|caption|center|dd|details|div|dl|dt|figcaption|figure|"
    "footer|form|h1|h2|h3|h4|h5|h6|header|hr|li|main|nav|ol|p|pre|section|summary|table|td|th|tr|ul"
)
BLOCKS = frozenset(BLOCK_NAMES.split("|"))
UNSEEN = frozenset(["head", "iframe", "noscript", "script", "style", "svg", "template", "title"])
DEEPEST = 10_000
"""The parser looks through all open tags at each stray closing one, which must stay quick."""
SPACES = re.compile(r"[ \t\r\n\f]+")
BLANK_LINES = re.compile(r"\n{3,}")


def text_of_markup(html: str, keep_lines: bool = False) -> str:
    """Blocks become paragraphs, and `<br>` a line break. `keep_lines` keeps the source's too."""
    from lxml import etree

    parser = etree.HTMLParser(target=_TextCollector(keep_lines), encoding="utf-8", huge_tree=True)
    parser.feed(b"<body>" + html.encode(errors="replace"))
    lines = (SPACES.sub(" ", line).strip() for line in str(parser.close()).split("\n"))
    return BLANK_LINES.sub("\n\n", "\n".join(lines)).strip()


class _TextCollector:
    """Takes the parser's events. A tree would silently end at the parser's limit of depth."""

    def __init__(self, keep_lines: bool):
        self.keep_lines = keep_lines
        self.pieces: list[str] = []
        self.depth = 0
        self.unseen = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise UnreadableError(f"its HTML is nested past the limit of {DEEPEST:,} tags")
        self.unseen += tag in UNSEEN
        if tag == "br":
            self.pieces.append("\n")
        elif tag in BLOCKS:
            self.pieces.append("\n\n")

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.unseen -= tag in UNSEEN
        if tag in BLOCKS:
            self.pieces.append("\n\n")

    def data(self, text: str) -> None:
        if not self.unseen:
            self.pieces.append(text if self.keep_lines else SPACES.sub(" ", text))

    def close(self) -> str:
        return "".join(self.pieces)
