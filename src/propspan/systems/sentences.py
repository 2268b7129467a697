"""Convert between documents and the flat list of sentences that a sentence classifier sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from propspan.core.document import Document, Prediction


@dataclass(frozen=True)
class Example:
    """A sentence's token ids, and whether it is of the positive class."""

    ids: list[int]
    flagged: bool

    def __len__(self) -> int:
        return len(self.ids)


def texts_of(documents: Sequence[Document]) -> list[str]:
    """List the text of every sentence of the documents."""
    return [document.text_of(sentence) for document in documents for sentence in document.sentences]


def flags_of(documents: Sequence[Document]) -> list[bool]:
    """List the label of every sentence of the documents."""
    return [sentence.flagged for document in documents for sentence in document.sentences]


def flag_sentences(
    documents: Sequence[Document], probabilities: Iterable[float], threshold: float
) -> list[Prediction]:
    """Make each document's prediction from a probability for every sentence, in order."""
    remaining = iter(probabilities)
    return [
        Prediction(
            document.id,
            sentences=tuple(
                replace(sentence, flagged=probability >= threshold, confidence=probability)
                for sentence, probability in zip(document.sentences, remaining, strict=False)
            ),
        )
        for document in documents
    ]
