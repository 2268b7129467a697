"""News that a trained system has labelled, for a student to learn from."""

import json
from pathlib import Path

from propspan.corpora.corpus import save_documents
from propspan.corpora.leakage import fingerprints_of
from propspan.document import Document
from propspan.training.record import Record


def save_silver(output: Path, documents: list[Document], teacher: Path, unlabelled: Path) -> None:
    """A student has in effect seen all that its teachers saw, so that is recorded too."""
    seen = Record.load(teacher).trained_on | fingerprints_of(documents)
    if (of_earlier_teachers := unlabelled / "seen.json").exists():
        seen |= json.loads(of_earlier_teachers.read_bytes())
    save_documents(documents, output)
    (output / "seen.json").write_text(json.dumps(seen))
