"""News that a trained system has labelled, for a student to learn from."""

from pathlib import Path

from propspan.core.document import Document
from propspan.data.corpora.corpus import save_documents
from propspan.data.corpora.leakage import fingerprints_of, load_seen, save_seen
from propspan.training.record import seen_by


def save_silver(output: Path, documents: list[Document], teacher: Path, unlabelled: Path) -> None:
    """Store the labelled news, with every article that its teachers saw.

    A student has in effect seen those articles too, and must not be scored on them.
    """
    seen = seen_by(teacher) | fingerprints_of(documents)
    save_documents(documents, output)
    save_seen(seen | load_seen(unlabelled), output)
