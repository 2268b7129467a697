"""The text layer of a PDF file, in the order in which it is drawn, which keeps columns apart."""

import io
import re
import threading
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDF_PAGEOBJ_IMAGE

from propspan.core.faults import quoted
from propspan.detector.inputs.binary import read_whole
from propspan.detector.inputs.documents.extract import Extract
from propspan.detector.inputs.errors import UnreadableError, parsing
from propspan.detector.inputs.text import TOO_LONG
from propspan.detector.results import MOST_CHARACTERS

MARGIN = 72
"""In points, which makes an inch: where running heads and page numbers are looked for."""
LINE_END_HYPHEN = re.compile("[\x02\ufffe]")
"""PDFium's marks for a hyphen and the line break after it."""
BROWSER_STAMP = re.compile(r"[\d./-]{6,10}, \d\d?:\d\d\b.*|(?:https?|file|about):\S+ \d+/\d+")
"""The head and foot that a browser prints, which on a single page cannot be known by recurring."""
PDFIUM = threading.Lock()
"""PDFium is not safe in two threads at once, not even on different files."""


@dataclass(frozen=True, slots=True)
class _PdfPage:
    lines: list[str]
    in_margins: list[str]
    has_image: bool


def read_pdf(stream: io.BufferedReader) -> Extract:
    """The pages' lines without running heads, so that a sentence reads on across a page break."""
    whole = read_whole(stream)
    with PDFIUM, parsing("a PDF file"), closing(_open(whole)) as document:
        pages, size = [], 0
        for page in document:
            with closing(page):
                pages.append(_read_page(page))
            if (size := size + sum(map(len, pages[-1].lines))) > MOST_CHARACTERS:
                raise UnreadableError(TOO_LONG)
    bodies = _without_running_lines(pages)
    if not any(bodies):
        raise UnreadableError("has no text layer, as after scanning; run OCR on it first")
    scanned = [str(i + 1) for i, page in enumerate(pages) if page.has_image and not bodies[i]]
    missing = f"pages {quoted(', '.join(scanned))} are pictures without text; run OCR to read them"
    text = "\n".join(line for body in bodies for line in body)
    return Extract(text, missing=missing if scanned else None)


def _open(whole: io.BytesIO) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(whole.getvalue())
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise UnreadableError("encrypted; save a copy without the password") from None
        raise


def _read_page(page: pypdfium2.PdfPage) -> _PdfPage:
    text = page.get_textpage()
    _, bottom, _, top = page.get_bbox()
    margins = text.get_text_bounded(bottom=top - MARGIN), text.get_text_bounded(top=bottom + MARGIN)
    return _PdfPage(
        _lines(text.get_text_bounded()),
        _lines("\n".join(margins)),
        has_image=any(True for _ in page.get_objects([FPDF_PAGEOBJ_IMAGE])),
    )


def _lines(text: str) -> list[str]:
    # Whether such a hyphen belongs to its word is decided later, as for pasted text.
    lines = LINE_END_HYPHEN.sub("-\n", text).splitlines()
    return [line.strip() for line in lines if line.strip()]


def _without_running_lines(pages: list[_PdfPage]) -> list[list[str]]:
    """A running line is in the margins of several pages, and of a third of all.

    Only its numbers may differ. A third allows for heads that alternate, and for a title page.
    """
    uses = Counter(shape for page in pages for shape in set(map(_shape, page.in_margins)))
    least = max(2, len(pages) / 3)
    bodies = []
    for page in pages:
        running = Counter(
            line
            for line in page.in_margins
            if uses[_shape(line)] >= least or BROWSER_STAMP.fullmatch(line)
        )
        body = []
        for line in page.lines:
            if running[line]:
                running[line] -= 1
            else:
                body.append(line)
        bodies.append(body)
    return bodies


def _shape(line: str) -> str:
    return re.sub(r"\d+", "0", line)
