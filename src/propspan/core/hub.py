"""Names of pretrained encoders: a folder, or a Hugging Face name with an optional "@revision"."""

from pathlib import Path

BERT_LIKE = ("bert", "roberta", "xlm-roberta")
"""Encoders whose layers need nothing but the vectors and a mask."""


def with_revision(name: str, revision: str | None) -> str:
    """Join a name and a revision, so that they travel as one setting and cannot be mismatched."""
    return f"{name}@{revision}" if revision else name


def split_revision(encoder: str) -> tuple[str, str | None]:
    """Give an encoder's name and its revision. A folder has none, even with an @ in its path."""
    if Path(encoder).is_dir():
        return encoder, None
    name, _, revision = encoder.partition("@")
    return name, revision or None
