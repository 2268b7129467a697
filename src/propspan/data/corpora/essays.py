"""The persuasive essays, as two tasks of sentence classification."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from propspan.core.document import Document, Span
from propspan.core.sentences import split_sentences
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.splits import hold_out

TEST_SHARE = 0.2
CLAIMS = {"Claim", "MajorClaim"}

Labeller = Callable[[set[str | None]], bool | None]
"""Gives a sentence's label from the kinds of component in it, or None to leave it out."""


def read_essay_sentences(folder: Path, validation_share: float) -> Corpus:
    """Read every sentence, labelled by whether it holds any part of an argument."""
    return _read(folder, validation_share, ("non-argumentative", "argumentative"), bool)


def read_essay_components(folder: Path, validation_share: float) -> Corpus:
    """Read the argumentative sentences, labelled by whether they hold a claim or only premises."""
    return _read(
        folder,
        validation_share,
        ("premise", "claim"),
        lambda kinds: bool(kinds & CLAIMS) if kinds else None,
    )


def _read(
    folder: Path, validation_share: float, classes: tuple[str, str], label: Labeller
) -> Corpus:
    essays = [_essay(path, label) for path in sorted(folder.glob("*.txt"))]
    train, test = hold_out(essays, TEST_SHARE)
    train, validation = hold_out(train, validation_share)
    return Corpus(
        train=train,
        validation=validation,
        evaluation=test,
        evaluation_name="test",
        sentence_classes=classes,
    )


def _components(path: Path) -> Iterator[Span]:
    """Read the claims and premises of a brat file."""
    rows = re.findall(r"^T\d+\t(\w+) (\d+) (\d+)\t", path.read_text("utf-8"), re.MULTILINE)
    return (Span(int(start), int(end), kind) for kind, start, end in rows)


def _essay(path: Path, label: Labeller) -> Document:
    """Read the sentences that the task covers, one a line. A blank line would score as one too."""
    text, components = path.read_bytes().decode(), list(_components(path.with_suffix(".ann")))
    texts, flags = [], []
    for start, end in split_sentences(text):
        flag = label({part.technique for part in components if part.overlaps(Span(start, end))})
        if flag is not None:
            texts.append(" ".join(text[start:end].split()))
            flags.append(flag)
    document = Document.from_lines(path.stem, "\n".join(texts))
    sentences = zip(document.sentences, flags, strict=True)
    return replace(document, sentences=tuple(replace(s, flagged=flag) for s, flag in sentences))
