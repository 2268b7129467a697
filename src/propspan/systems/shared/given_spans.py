"""Convert between documents and the flat list of spans that a technique classifier sees."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from propspan.core.document import Document, Prediction
from propspan.data.features.store import Matrix
from propspan.nn.ranking import name_techniques


def classify_given_spans(
    documents: Sequence[Document], probabilities: Matrix, techniques: Sequence[str]
) -> list[Prediction]:
    """Make each document's prediction from a row of probabilities for every span, in order."""
    firsts = accumulate((len(document.spans) for document in documents), initial=0)
    return [
        Prediction(
            document.id,
            classified=name_techniques(
                [(span.start, span.end) for span in document.spans],
                probabilities[first : first + len(document.spans)],
                techniques,
            ),
        )
        for document, first in zip(documents, firsts, strict=False)
    ]


def probabilities_file(run: Path, split: str) -> Path:
    """Give the file in which a run keeps its probabilities for a split, for averaging."""
    return run / f"{split}-probabilities.npy"
