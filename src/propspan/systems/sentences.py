"""Between documents and the flat list of sentences that a sentence classifier sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from propspan.core.document import Document, Prediction


@dataclass(frozen=True)
class Example:
    ids: list[int]
    flagged: bool

    def __len__(self) -> int:
        return len(self.ids)


def texts_of(documents: Sequence[Document]) -> list[str]:
    return [document.text_of(sentence) for document in documents for sentence in document.sentences]


def flags_of(documents: Sequence[Document]) -> list[bool]:
    return [sentence.flagged for document in documents for sentence in document.sentences]


def flag_sentences(
    documents: Sequence[Document], probabilities: Iterable[float], threshold: float
) -> list[Prediction]:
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
