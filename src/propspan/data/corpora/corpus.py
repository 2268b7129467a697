"""A corpus in its splits, as every later stage reads it."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, TypeAdapter

from propspan.core.document import Document

DOCUMENTS = TypeAdapter(list[Document])


class Corpus(BaseModel, frozen=True):
    """Systems learn on `train`, are tuned on `validation` and are reported on `evaluation`."""

    train: list[Document]
    validation: list[Document]
    evaluation: list[Document]
    evaluation_name: str
    """What the publishers call the split that we report: PTC's test labels are not public."""
    submission: list[Document] = []
    """Articles without labels, whose predictions only the organisers can score."""
    sentence_classes: tuple[str, str] = ("non-propaganda", "propaganda")
    scoring_only: bool = Field(default=False, exclude=True)
    """Whether it is meant to have no training or validation articles. Only its reader says so."""

    @property
    def documents(self) -> list[Document]:
        """The articles of all the splits."""
        return [*self.train, *self.validation, *self.evaluation, *self.submission]

    @property
    def held_out(self) -> dict[str, list[Document]]:
        """The splits that are scored, by name."""
        return {"validation": self.validation, self.evaluation_name: self.evaluation}

    @property
    def predicted(self) -> dict[str, list[Document]]:
        """The splits that a run predicts, by name: the scored ones, and any submission."""
        if self.submission:
            return self.held_out | {"submission": self.submission}
        return self.held_out

    @property
    def techniques(self) -> list[str]:
        """The labels that a system can learn."""
        spans = (span for document in self.train for span in document.spans)
        return sorted({span.technique for span in spans if span.technique})

    def save(self, folder: Path) -> None:
        """Write the corpus into a folder."""
        (folder / "corpus.json").write_text(self.model_dump_json(), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read the corpus in a folder."""
        return cls.model_validate_json((folder / "corpus.json").read_bytes())


def save_documents(documents: list[Document], folder: Path) -> None:
    """Store articles that are in no split."""
    (folder / "documents.json").write_bytes(DOCUMENTS.dump_json(documents))


def load_documents(folder: Path) -> list[Document]:
    """Read the articles that `save_documents` stored."""
    return DOCUMENTS.validate_json((folder / "documents.json").read_bytes())
