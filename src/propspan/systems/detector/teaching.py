"""The job in which a trained detector labels the unlabelled news, for itself or for a student."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.core.sentences import split_sentences
from propspan.data.corpora.corpus import Corpus, load_documents
from propspan.detector.decoding import choose_spans, find_candidates
from propspan.detector.lattice import marginals
from propspan.detector.manifest import Decoding, Manifest
from propspan.detector.model import Model
from propspan.detector.network import TAGS
from propspan.detector.reading import Extent, Reader, Reading
from propspan.detector.released import find_detector
from propspan.detector.segment_head import SentenceWords
from propspan.detector.segments import likely_sentences
from propspan.nn.batching import map_in_batches
from propspan.systems.detector import Settings, Tuning
from propspan.systems.detector.segment_training import readings_of, train_segment_head
from propspan.systems.detector.targets import SegmentTargets, Targets, save_targets
from propspan.training.run import Run
from propspan.training.silver import save_silver

DECODING = Decoding(threshold=0.25)
"""Not the tuned one: that depends on the scorers, an edit to which must retrain no student."""
LEAST_PROBABILITY = 5e-4


def teach(output: Path, settings: Settings, run: Run, teacher: Path, unlabelled: Path) -> None:
    """Store what the teacher says of each article, as targets for a student.

    A teacher need not be tuned, so it gets a segment head of its own here, with the default
    settings: a change under its `tuning` must retrain no student.
    """
    techniques, weights = run.corpus.techniques, teacher / f"epoch-{max(settings.epochs)}"
    reader = Reader(settings.architecture, len(techniques), weights)
    head = train_segment_head(reader, run, Tuning())
    reader.network.segment_head = head.to(reader.arithmetic.device.type)
    _label(output, reader, techniques, teacher, unlabelled)


def teach_as_released(output: Path, name: str, corpus: Path, unlabelled: Path) -> None:
    """Let a released model teach, which spares training the teacher again."""
    check_techniques(name, corpus)
    folder, techniques = find_detector(name), Corpus.load(corpus).techniques
    _label(output, Model.load(folder).reader, techniques, folder, unlabelled)


def check_techniques(name: str, corpus: Path) -> None:
    """Refuse a released teacher whose techniques are not those of its student's corpus."""
    if list(Manifest.load(find_detector(name)).techniques) != Corpus.load(corpus).techniques:
        raise UserError(f"`{name}` names other techniques than its student's corpus does.")


def _label(
    output: Path, reader: Reader, techniques: list[str], teacher: Path, unlabelled: Path
) -> None:
    """Probabilities are stored, not labels: they tell a student far more."""
    documents = load_documents(unlabelled)
    targets, segments = {}, {}
    for document, reading in readings_of(documents, reader, "Labelling the news"):
        sentences = split_sentences(document.text)
        targets[document.id] = _targets(document, reading, sentences, techniques)
        segments[document.id] = _segment_targets(reading, sentences)
    save_targets(targets, Targets, output)
    save_targets(segments, SegmentTargets, output)
    save_silver(output, documents, teacher, unlabelled)


def _targets(
    document: Document, reading: Reading, sentences: Sequence[Extent], techniques: list[str]
) -> Targets:
    candidates = find_candidates(reading, sentences, DECODING)
    spans = choose_spans(reading.text, candidates, DECODING, techniques)
    extents = sorted({(span.start, span.end) for span in spans})
    lines = [reading.sentence_evidence((s.start, s.end))[0] for s in document.sentences]
    return Targets(
        token_starts=torch.tensor(reading.article.tokens.starts),
        tags=reading.outputs[:, TAGS].sigmoid().half(),
        weights=torch.ones(len(reading.outputs)),
        sentences=torch.tensor(lines).sigmoid(),
        extents=torch.tensor(extents, dtype=torch.long).view(-1, 2),
        techniques=torch.from_numpy(reading.classify(extents).copy()),
    )


@torch.no_grad()
def _segment_targets(reading: Reading, sentences: Sequence[Extent]) -> SegmentTargets:
    head = reading.network.segment_head
    assert head is not None
    starts, ends = torch.tensor(reading.starts), torch.tensor(reading.ends)

    def of_batch(batch: list[SentenceWords]) -> Iterator[Tensor]:
        for words, table in zip(batch, marginals(head(batch)), strict=True):
            tier, first, last = places = torch.where(table >= LEAST_PROBABILITY)
            shift = words.places.start
            columns = tier, starts[shift + first], ends[shift + last], table[places]
            yield torch.stack([column.double() for column in columns], dim=1)

    found = map_in_batches(of_batch, list(likely_sentences(reading, sentences)))
    rows = torch.cat([torch.zeros(0, 4), *found])
    return SegmentTargets(rows[:, 0].to(torch.int8), rows[:, 1:3].int(), rows[:, 3].float())
