"""One experiment on one corpus with one seed."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from propspan.corpora.corpus import Corpus, load_documents
from propspan.document import Document, Prediction
from propspan.features.store import Matrix, read_features
from propspan.training.record import Record, write_predictions

Predictor = Callable[[Sequence[Document]], list[Prediction]]


class Run(BaseModel):
    name: str
    seed: int
    corpus_folder: Path
    feature_files: list[Path] = []
    """Those of the groups that the setting `features` names."""
    vector_files: list[Path] = []
    """The [CLS] vectors of the encoder that the setting `frozen_encoder` names."""
    silver_folder: Path | None = None
    """The news, as labelled by the experiments that the setting `teachers` names."""
    member_folders: list[Path] = []
    """The runs of the experiments that the setting `members` names."""
    proposer_folders: list[Path] = []
    """The span models that `proposers` names or, for a tuning job, `tuning.proposer`."""

    @cached_property
    def corpus(self) -> Corpus:
        return Corpus.load(self.corpus_folder)

    @cached_property
    def unlabelled(self) -> list[Document]:
        return load_documents(self.silver_folder) if self.silver_folder else []

    def features(self, documents: Sequence[Document]) -> Matrix:
        return read_features(self.feature_files, documents)

    def vectors(self, documents: Sequence[Document]) -> Matrix:
        return read_features(self.vector_files, documents)

    def predict(self, output: Path, epoch: int, predictor: Predictor) -> None:
        for split, documents in self.corpus.predicted.items():
            write_predictions(output, split, epoch, predictor(documents))

    def finish(self, output: Path, record: Record) -> None:
        fingerprints = json.loads((self.corpus_folder / "fingerprints.json").read_bytes())
        seen = {document.id: fingerprints[document.id] for document in self.corpus.train}
        # It has in effect also seen what the models behind its features and silver labels saw.
        for folder in (self.silver_folder, *(path.parent for path in self.feature_files)):
            if folder and (path := folder / "seen.json").exists():
                seen |= json.loads(path.read_bytes())
        record.model_copy(update={"trained_on": seen | record.trained_on}).save(output)
