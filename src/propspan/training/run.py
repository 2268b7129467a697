"""One experiment on one corpus with one seed."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from propspan.core.document import Document, Prediction
from propspan.core.errors import UserError
from propspan.data.corpora.corpus import Corpus, load_documents
from propspan.data.corpora.leakage import (
    Fingerprints,
    find_copies,
    fingerprints_of,
    load_fingerprints,
    load_seen,
)
from propspan.data.features.store import Matrix, read_features
from propspan.detector.released import find_detector
from propspan.training.record import Record, seen_by, write_predictions

Predictor = Callable[[Sequence[Document]], list[Prediction]]


class Run(BaseModel):
    """The inputs of one training: its seed, its corpus, and what earlier jobs made for it."""

    name: str
    seed: int
    corpus_folder: Path
    feature_files: list[Path] = []
    """The files of the feature groups that the setting `features` names."""
    vector_files: list[Path] = []
    """The [CLS] vectors of the encoder that the setting `frozen_encoder` names."""
    silver_folders: list[Path] = []
    """The news, as labelled by the experiments that the setting `teachers` names."""
    sober_folder: Path | None = None
    detector: str | None = None
    """A finished detector to apply or to train further: a released model's name, or a folder."""
    translations_folder: Path | None = None
    others: dict[str, list[Path]] = {}
    """The folders of other experiments' runs, under the keys of the settings' `needs`."""

    @cached_property
    def corpus(self) -> Corpus:
        """The corpus to learn from and to predict on."""
        return Corpus.load(self.corpus_folder)

    @cached_property
    def unlabelled(self) -> list[Document]:
        """The news with its teachers' labels, or nothing if the experiment has no teachers."""
        return load_documents(self.silver_folders[0]) if self.silver_folders else []

    @cached_property
    def sober_prose(self) -> list[Document]:
        """Texts that are taken to hold no propaganda, if the experiment asks for them."""
        return load_documents(self.sober_folder) if self.sober_folder else []

    def unspoiled_detector(self) -> Path:
        """Give the finished detector's folder, unless it saw articles that the run is scored on."""
        assert self.detector
        check_unseen(self.detector, self.corpus_folder)
        return find_detector(self.detector)

    def features(self, documents: Sequence[Document]) -> Matrix:
        """Give the experiment's features, with a row for each sentence of the documents."""
        return read_features(self.feature_files, documents)

    def vectors(self, documents: Sequence[Document]) -> Matrix:
        """Give the frozen encoder's [CLS] vectors, with a row for each sentence."""
        return read_features(self.vector_files, documents)

    def predict(self, output: Path, epoch: int, predictor: Predictor) -> None:
        """Predict every split that is not learned from, and store that as this epoch's."""
        for split, documents in self.corpus.predicted.items():
            write_predictions(output, split, epoch, predictor(documents))

    def finish(self, output: Path, record: Record) -> None:
        """Save the record, with every article that the run saw or has in effect seen."""
        seen = load_fingerprints(self.corpus_folder, self.corpus.train)
        seen |= load_seen(*(path.parent for path in self.feature_files))
        seen |= load_seen(*self.silver_folders) | fingerprints_of(self.sober_prose)
        if self.detector:  # Another corpus may use the same ids.
            inherited = seen_by(find_detector(self.detector))
            seen |= {f"{id}, inherited": hashes for id, hashes in inherited.items()}
        record.model_copy(update={"trained_on": seen | record.trained_on}).save(output)


def check_unseen(detector: str, corpus_folder: Path) -> None:
    """Refuse a finished detector that saw any of the articles on which a corpus is scored."""
    _refuse_copies(f"{detector} learned", seen_by(find_detector(detector)), corpus_folder)


def check_kept_apart(detector: str, training_folders: list[Path], corpus_folder: Path) -> None:
    """Refuse a planned detector that would see any of the articles on which a corpus is scored."""
    for folder in training_folders:
        seen = load_fingerprints(folder, Corpus.load(folder).train)
        _refuse_copies(f"{detector}, trained on {folder.name}, learns", seen, corpus_folder)


def _refuse_copies(who_learns: str, seen: Fingerprints, corpus_folder: Path) -> None:
    corpus = Corpus.load(corpus_folder)
    scored = load_fingerprints(corpus_folder, corpus.evaluation)
    if copies := {copy.article for copy in find_copies(scored, seen)}:
        raise UserError(
            f"{who_learns} from {len(copies)} of the {corpus.evaluation_name} articles of "
            f"{corpus_folder.name}, such as {min(copies)}, and so cannot be scored on them."
        )
