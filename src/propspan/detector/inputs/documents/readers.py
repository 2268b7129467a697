"""Hand a document to the reader of its format."""

import io

from propspan.detector.inputs.documents.extract import Extract

DOCUMENT_FORMATS = ("html", "mhtml", "pdf", "docx", "markdown", "srt", "vtt")


def read_document(format: str, stream: io.BufferedReader, encoding: str) -> Extract:
    """The document's text. A reader and its library are imported when the first such file comes."""
    match format:
        case "html":
            from propspan.detector.inputs.documents.page import read_page

            return read_page(stream)
        case "mhtml":
            from propspan.detector.inputs.documents.single_file import read_single_file

            return read_single_file(stream)
        case "pdf":
            from propspan.detector.inputs.documents.pdf import read_pdf

            return read_pdf(stream)
        case "docx":
            from propspan.detector.inputs.documents.word import read_word

            return read_word(stream)
        case "markdown":
            from propspan.detector.inputs.documents.markdown import read_markdown

            return read_markdown(stream, encoding)
        case _:
            from propspan.detector.inputs.documents.subtitles import read_subtitles

            return read_subtitles(stream, encoding)
