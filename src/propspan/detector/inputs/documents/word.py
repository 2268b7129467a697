"""Word documents: the body with its tables, text boxes and notes, as it reads after all changes."""

import io
import re
from zipfile import ZipFile

import mammoth

from propspan.detector.inputs.binary import (
    MOST_MARKUP,
    OLD_OFFICE,
    check_size,
    open_archive,
    read_whole,
)
from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.documents.markup import text_of_markup
from propspan.detector.inputs.errors import UnreadableError, parsing

NOTE_LINK = re.compile(r'<a href="#(?:foot|end)note-[^<>]*>(?:\[\d+\]|↑)</a>')
"""The marks that mammoth adds to lead to a note and back. They would join two sentences."""
LOOKS = re.compile(r"word/(styles|numbering)[^/]*\.xml")


def read_word(stream: io.BufferedReader) -> Extract:
    """The text of a .docx file, without comments, deletions, headers and footers."""
    if stream.peek().startswith(OLD_OFFICE):
        raise UnreadableError("encrypted, or an old Word file; save it as .docx without a password")
    whole = read_whole(stream)
    with parsing("a Word document"):
        # HTML, because mammoth's plain text drops notes, and joins the words around a line break.
        html = mammoth.convert_to_html(
            _without_looks(whole), convert_image=lambda image: [], include_embedded_style_map=False
        ).value
    if not (text := text_of_markup(NOTE_LINK.sub("", html))):
        raise UnreadableError("holds no text; if it has pictures of text, run OCR on them")
    return Extract(text)


def _without_looks(document: io.BytesIO) -> io.BytesIO:
    """Copy the parts that can hold text. mammoth takes far longer over the styles than over it."""
    archive, plain = open_archive(document), io.BytesIO()
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    check_size(sum(part.file_size for part in parts), MOST_MARKUP)
    with ZipFile(plain, "w") as copy:
        for part in parts:
            if not LOOKS.fullmatch(part.filename):
                copy.writestr(part.filename, archive.read(part))
    return plain
