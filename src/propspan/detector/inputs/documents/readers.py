"""Hand a document to the reader of its format."""

import io

from propspan.detector.inputs.documents.extract import Extract
lazy from propspan.detector.inputs.documents.markdown import read_markdown
lazy from propspan.detector.inputs.documents.page import read_page
lazy from propspan.detector.inputs.documents.pdf import read_pdf
lazy from propspan.detector.inputs.documents.single_file import read_single_file
lazy from propspan.detector.inputs.documents.subtitles import read_subtitles
lazy from propspan.detector.inputs.documents.word import read_word

DOCUMENT_FORMATS = ("html", "mhtml", "pdf", "docx", "markdown", "srt", "vtt")


def read_document(format: str, stream: io.BufferedReader, encoding: str) -> Extract:
    """The document's text. A reader and its library are imported when the first such file comes."""
    match format:
        case "html":
            return read_page(stream)
        case "mhtml":
            return read_single_file(stream)
        case "pdf":
            return read_pdf(stream)
        case "docx":
            return read_word(stream)
        case "markdown":
            return read_markdown(stream, encoding)
        case _:
            return read_subtitles(stream, encoding)
