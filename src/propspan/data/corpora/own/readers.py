"""Each format's reader, and the files in which it finds the labels."""

from collections.abc import Callable
from pathlib import Path

from propspan.data.corpora.own.brat import read_brat
from propspan.data.corpora.own.conll import read_conll
from propspan.data.corpora.own.draft import Draft
from propspan.data.corpora.own.json_files import read_json_files
from propspan.data.corpora.own.semeval import read_semeval

READERS: dict[str, tuple[Callable[[Draft, list[Path]], None], set[str]]] = {
    "semeval": (read_semeval, {".labels", ".tsv"}),
    "brat": (read_brat, {".ann"}),
    "jsonl": (read_json_files, {".jsonl", ".ndjson"}),
    "label-studio": (read_json_files, {".json", ".jsonl"}),
    "doccano": (read_json_files, {".json", ".jsonl"}),
    "conll": (read_conll, {".conll", ".bio", ".iob", ".tsv", ".txt"}),
}
MAY_HOLD_LABELS = {".csv", ".xlsx"}.union(*(each for _, each in READERS.values())) - {".txt"}


def read_draft(folder: Path, format: str) -> Draft:
    """All that the folder's files say, and all that is wrong within them."""
    draft = Draft(folder)
    read, suffixes = READERS[format]
    read(draft, list(draft.files(*suffixes)))
    # Passing over a file of labels would turn its articles into ones without any.
    for suffix in sorted(MAY_HOLD_LABELS - suffixes):
        if path := next(draft.files(suffix), None):
            draft.faults.append(
                f"{path}: the format {format} reads labels from {' and '.join(sorted(suffixes))} "
                f"files; change `format`, convert the {suffix} files, or move them elsewhere"
            )
    return draft
