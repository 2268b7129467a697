"""A web page that a browser saved as a single file (MHTML), which is a MIME message."""

import email
import io

from propspan.detector.inputs.binary import MOST_MARKUP, check_size, read_whole
from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.documents.page import article_in
from propspan.detector.inputs.errors import UnreadableError, parsing


def read_single_file(stream: io.BufferedReader) -> Extract:
    """The article in the first HTML part. Later ones are the page's frames."""
    whole = read_whole(stream)
    with parsing("a saved web page"):
        for part in email.message_from_bytes(whole.getvalue()).walk():
            page = part.get_content_type() == "text/html" and part.get_payload(decode=True)
            if isinstance(page, bytes):
                check_size(len(page), MOST_MARKUP)
                return article_in(page)
    raise UnreadableError("holds no web page")
