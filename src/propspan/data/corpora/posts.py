"""Two corpora of short texts in other languages, which follow other guidelines than PTC."""

import json
from collections.abc import Iterable
from pathlib import Path

from propspan.core.document import Document, Span
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.splits import hold_out

UNLP_TEST_POSTS = 300
UNLP_LABEL = "Manipulation"
"""UNLP names techniques for whole posts only."""


def read_arpro(folder: Path) -> Corpus:
    """Read ArPro's dev paragraphs. They serve only for scoring."""
    rows = map(json.loads, (folder / "ArMPro_span_dev.jsonl").read_bytes().splitlines())
    paragraphs = [
        Document.from_lines(
            row["paragraph_id"],
            row["paragraph"],
            (Span(span["start"], span["end"], span["technique"]) for span in row["labels"]),
        )
        for row in rows
    ]
    return Corpus(
        train=[], validation=[], evaluation=paragraphs, evaluation_name="dev", scoring_only=True
    )


def read_unlp(folder: Path, language: str, validation_share: float) -> Corpus:
    """Read one language's posts of UNLP 2025. The first are our test split: theirs is not here."""
    from pyarrow import parquet

    rows = parquet.read_table(folder / "unlp2025-train.parquet").to_pylist()
    posts = [
        _post(row["id"], row["content"], row["trigger_words"] or [])
        for row in rows
        if row["lang"] == language
    ]
    tested = min(UNLP_TEST_POSTS, len(posts) // 3)
    train, validation = hold_out(posts[tested:], validation_share)
    return Corpus(
        train=train, validation=validation, evaluation=posts[:tested], evaluation_name="test"
    )


def _post(id: str, text: str, extents: Iterable[tuple[int, int]]) -> Document:
    """A few spans pass the end of their text."""
    clipped = ((start, min(end, len(text))) for start, end in extents)
    return Document.from_lines(id, text, (Span(a, b, UNLP_LABEL) for a, b in clipped if a < b))
