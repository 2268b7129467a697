"""The two propaganda corpora, in their organisers' layouts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from propspan.core.document import Document, Span
from propspan.core.errors import UserError
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.splits import hold_out
from propspan.labels import read_sentence_labels, read_spans


def read_ptc(folder: Path, validation_share: float) -> Corpus:
    """Read PTC, the corpus of SemEval-2020 Task 11.

    Its span identification files only merge the spans of the technique files, so they are not read.
    """
    train, dev = (
        _articles(folder / f"{split}-articles", read_spans(folder / f"{split}-task-flc-tc.labels"))
        for split in ("train", "dev")
    )
    train, validation = hold_out(train, validation_share)
    return Corpus(train=train, validation=validation, evaluation=dev, evaluation_name="dev")


def read_ptc_test(folder: Path) -> list[Document]:
    """Read PTC's test articles, whose spans have no techniques.

    They keep the order of the submission template, on which the official scorer depends.
    """
    template = read_spans(folder / "test-task-tc-template.out")
    rank = {id: position for position, id in enumerate(template)}
    return sorted(_articles(folder / "test-articles", template), key=lambda d: rank.get(d.id, -1))


def read_nlp4if(folder: Path) -> Corpus:
    """Read the corpus of NLP4IF'19, whose dev split is our validation split."""
    train, dev, test = (
        _articles(folder / split, _spans_beside_articles(folder / split))
        for split in ("train", "dev", "test")
    )
    # The published sentence labels are the gold, also on the two lines where no span backs them.
    published = read_sentence_labels(folder / "test" / "test.task-SLC.labels")
    test = [_relabelled(document, published[document.id]) for document in test]
    return Corpus(train=train, validation=dev, evaluation=test, evaluation_name="test")


def _articles(folder: Path, spans: Mapping[str, Sequence[Span]]) -> list[Document]:
    paths = {path.stem.removeprefix("article"): path for path in sorted(folder.glob("*.txt"))}
    if missing := spans.keys() - paths.keys():
        raise UserError(f"{folder} lacks articles that have labels: {', '.join(sorted(missing))}")
    # The offsets count every character, a byte order mark and carriage returns too.
    return [
        Document.from_lines(id, path.read_bytes().decode(), spans.get(id, ()))
        for id, path in paths.items()
    ]


def _spans_beside_articles(folder: Path) -> dict[str, list[Span]]:
    paths = sorted(folder.glob("*.labels.tsv"))
    return {id: spans for path in paths for id, spans in read_spans(path).items()}


def _relabelled(document: Document, flags: Mapping[int, bool]) -> Document:
    sentences = (replace(sentence, flagged=flags[sentence.line]) for sentence in document.sentences)
    return replace(document, sentences=tuple(sentences))
