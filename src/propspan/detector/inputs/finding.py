"""Find a run's input files, apart from its own results and from metadata."""

import re
from collections.abc import Iterable
from pathlib import Path

from propspan.core.errors import UserError
from propspan.detector.inputs.binary import open_binary
from propspan.detector.inputs.errors import UnreadableError
from propspan.detector.inputs.formats import suffix_of
from propspan.detector.inputs.sources import Complain, InputFile, find_sources
from propspan.detector.outputs.destination import is_destination
from propspan.detector.outputs.recognition import HEAD_BYTES, holds_results

COLUMN_PATTERNS = {".json": r'"\s*{}\s*"\s*:', ".tsv": r'(?:^|\t)[ "]*{}[ "]*(?:\t|\r|$)'}
"""Beside articles, these files are mostly metadata and labels, unless they name the text column."""


def protect_inputs(output: Path | None, inputs: Iterable[Path | None]) -> None:
    """Refuse to write the results over an input."""
    if output and output.is_file() and any(p and is_destination(p, output) for p in inputs):
        raise UserError(f"{output} is an input, which the results would replace; choose another -o")


def find_inputs(
    names: list[str], output: Path | None, complain: Complain, text_column: str = "text"
) -> tuple[list[InputFile], list[Path]]:
    """The files to read, and the files in folders that are passed over."""
    found, others = find_sources(names, complain)
    sources = []
    for source in found:
        path = None if source.named else source.path
        if path and (_is_result(path, output) or _is_metadata(path, text_column)):
            others.append(path)
        else:
            sources.append(source)
    if not sources:
        raise UserError(f"{', '.join(names)}: holds no text files, documents or tables of articles")
    protect_inputs(output, (source.path for source in sources))
    return sources, [path for path in others if not is_destination(path, output)]


def _is_result(path: Path, output: Path | None) -> bool:
    # The shell empties the file that it sends results to, and a run may have found nothing.
    return (is_destination(path, output) and not path.stat().st_size) or holds_results(path)


def _is_metadata(path: Path, text_column: str) -> bool:
    if not (pattern := COLUMN_PATTERNS.get(suffix_of(path))):
        return False
    try:
        with open_binary(path) as stream:
            head = stream.read(HEAD_BYTES).decode("utf-8-sig", errors="replace")
    except OSError, UnreadableError:
        return False  # Its reader will report it.
    return not re.search(pattern.format(re.escape(text_column)), head, re.IGNORECASE | re.MULTILINE)
