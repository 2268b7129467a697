"""The job in which a trained detector labels the unlabelled news, for itself or for a student."""

from pathlib import Path

import torch
from tqdm import tqdm

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.data.corpora.corpus import Corpus, load_documents
from propspan.detector.decoding import choose_spans, find_candidates
from propspan.detector.manifest import Decoding, Manifest, PassageRules
from propspan.detector.model import Model
from propspan.detector.network import TAGS
from propspan.detector.reading import Reader, Reading
from propspan.detector.released import find_detector
from propspan.systems.detector import Settings
from propspan.systems.detector.targets import Targets, save_targets
from propspan.training.run import Run
from propspan.training.silver import save_silver

ARTICLES_AT_ONCE = 50
DECODING = Decoding(
    passages=PassageRules(inside=0.35, gap=2), span=(0, 1, 0, 0), nested_span=(0, 1, 0, 0)
)
"""Not the tuned one: that depends on the scorers, an edit to which must retrain no student."""


def teach(output: Path, settings: Settings, run: Run, teacher: Path, unlabelled: Path) -> None:
    """Store what the teacher says of each article, as targets for a student."""
    techniques, weights = run.corpus.techniques, teacher / f"epoch-{max(settings.epochs)}"
    reader = Reader(settings.architecture, len(techniques), weights)
    _label(output, reader, techniques, teacher, unlabelled)


def teach_as_released(output: Path, name: str, corpus: Path, unlabelled: Path) -> None:
    """Let a released model teach, which spares training the teacher again."""
    folder, techniques = find_detector(name), Corpus.load(corpus).techniques
    if list(Manifest.load(folder).techniques) != techniques:
        raise UserError(f"`{name}` names other techniques than its student's corpus does.")
    _label(output, Model.load(folder).reader, techniques, folder, unlabelled)


def _label(
    output: Path, reader: Reader, techniques: list[str], teacher: Path, unlabelled: Path
) -> None:
    documents = load_documents(unlabelled)
    targets = {}
    for first in tqdm(range(0, len(documents), ARTICLES_AT_ONCE), "Labelling the news"):
        group = documents[first : first + ARTICLES_AT_ONCE]
        for document, reading in zip(group, reader.read([d.text for d in group]), strict=True):
            targets[document.id] = _targets(document, reading, techniques)
    save_targets(targets, output)
    save_silver(output, documents, teacher, unlabelled)


def _targets(document: Document, reading: Reading, techniques: list[str]) -> Targets:
    """Probabilities, not labels: they tell a student far more."""
    spans = choose_spans(reading.text, find_candidates(reading, (), DECODING), DECODING, techniques)
    extents = sorted({(span.start, span.end) for span in spans})
    sentences = [reading.sentence_evidence((s.start, s.end))[0] for s in document.sentences]
    return Targets(
        token_starts=torch.tensor(reading.article.tokens.starts),
        tags=reading.outputs[:, TAGS].sigmoid().half(),
        weights=torch.ones(len(reading.outputs)),
        sentences=torch.tensor(sentences).sigmoid(),
        extents=torch.tensor(extents, dtype=torch.long).view(-1, 2),
        techniques=torch.from_numpy(reading.classify(extents).copy()),
    )
