"""GUM's sober prose, of which some genres teach a detector and others measure its false alarms."""

from collections.abc import Iterator
from pathlib import Path

from propspan.core.document import Document
from propspan.data.corpora.corpus import save_documents

TEACHING_GENRES = ("bio", "voyage")
"""These are from Wikipedia and Wikivoyage. The how-to guides are non-commercial."""
MEASURING_GENRES = ("academic", "textbook")
SENTENCE = "# text = "


def read_genre(folder: Path, genre: str) -> Iterator[tuple[str, list[str]]]:
    """Give the name and the sentences of each document of a genre."""
    for path in sorted(folder.glob(f"GUM_{genre}_*.conllu")):
        lines = path.read_text("utf-8").splitlines()
        yield path.stem, [line[len(SENTENCE) :] for line in lines if line.startswith(SENTENCE)]


def build_sober_prose(output: Path, folder: Path) -> None:
    """Write the teaching genres as documents without spans."""
    texts = (text for genre in TEACHING_GENRES for text in read_genre(folder, genre))
    save_documents([Document.from_lines(name, "\n".join(lines)) for name, lines in texts], output)
