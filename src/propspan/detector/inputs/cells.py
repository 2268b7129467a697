"""HTML in a table's text, as feeds and scrapers leave it, told apart from prose such as a < b."""

import html
import re
from html.entities import html5

from propspan.detector.inputs.documents.markup import BLOCK_NAMES, text_of_markup

OTHER_NAMES = (
    "a|abbr|audio|b|big|br|button|cite|code|col|colgroup|del|em|font|head|html|i|iframe|img|input|"
    "ins|label|link|mark|meta|noscript|path|picture|q|s|script|small|source|span|strike|strong|"
    "style|sub|sup|svg|tbody|tfoot|thead|time|title|u|video|wbr"
)
NAME = rf"(?:{BLOCK_NAMES}|{OTHER_NAMES}|[a-z]++[:-][a-z-]++)"
ATTRIBUTES = r"(?:\s[^<>]*+)?/?>"

SIGN_OF_HTML = re.compile(
    rf"</{NAME}>|<(?:br|hr|p|li)\s*/?>|<(?:br|hr|p|img)\s[^<>=]*+=[^<>]*+>", re.IGNORECASE
)
"""A closing tag, or a tag that needs none. `x <a and b> y` has neither."""
BARE_BRACKET = re.compile(rf"<(?!/?{NAME}{ATTRIBUTES}|[!?])", re.IGNORECASE)
LINE_TAG = re.compile(rf"<(?:{BLOCK_NAMES}|br){ATTRIBUTES}", re.IGNORECASE)
WHOLE_PAGE = re.compile(r"\s*<(?:!doctype html|html)[\s>]", re.IGNORECASE)
ENTITY = re.compile(r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")


def text_of_cell(cell: str) -> str:
    """The text that a cell's HTML shows, or the cell itself if it has none."""
    if WHOLE_PAGE.match(cell):
        from propspan.detector.inputs.documents.page import article_in

        return article_in(cell).text
    if SIGN_OF_HTML.search(cell):
        # A parser would take <name@example.org> for a tag, and drop it.
        markup = BARE_BRACKET.sub("&lt;", cell)
        return text_of_markup(markup, keep_lines=not LINE_TAG.search(cell))
    return ENTITY.sub(_character, cell)


def _character(entity: re.Match[str]) -> str:
    # `html.unescape` alone would also read the start of `&copyright;` as a sign.
    name = entity[0][1:]
    return html.unescape(entity[0]) if name[0] == "#" else html5.get(name, entity[0])
