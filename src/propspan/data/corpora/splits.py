"""Splits by article that depend on nothing but the articles' ids."""

from collections.abc import Sequence
from hashlib import sha256

from propspan.core.document import Document


def hold_out(documents: Sequence[Document], share: float) -> tuple[list[Document], list[Document]]:
    """Divide the documents into the rest and a fixed share of them, of at least one."""
    ranked = sorted(documents, key=lambda document: sha256(document.id.encode()).digest())
    held = {document.id for document in ranked[: max(1, round(share * len(documents)))]}
    return (
        [document for document in documents if document.id not in held],
        [document for document in documents if document.id in held],
    )
