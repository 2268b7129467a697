"""Saving a corpus, rid of leaks between its splits."""

import csv
from pathlib import Path

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.leakage import find_copies, fingerprints_of, save_fingerprints


def save_without_leaks(corpus: Corpus, output: Path, folder: Path) -> None:
    """Write the corpus, the articles dropped from it, and the fingerprints of those that stay."""
    fingerprints = fingerprints_of(corpus.documents)
    if len(fingerprints) < len(corpus.documents):
        raise UserError(f"{folder} uses an article's id in more than one split")

    def select(documents: list[Document]) -> dict[str, list[int]]:
        return {document.id: fingerprints[document.id] for document in documents}

    # The evaluation split stays whole, so that scores compare with published ones.
    leaks = [
        (split, copy.article, original_split, copy.original, round(copy.similarity, 2))
        for split, documents, original_split, originals in (
            ("train", corpus.train, corpus.evaluation_name, corpus.evaluation),
            ("train", corpus.train, "submission", corpus.submission),
            ("train", corpus.train, "validation", corpus.validation),
            ("validation", corpus.validation, corpus.evaluation_name, corpus.evaluation),
        )
        for copy in find_copies(select(documents), select(originals))
    ]
    dropped = {leak[1] for leak in leaks}
    kept = {
        split: [document for document in getattr(corpus, split) if document.id not in dropped]
        for split in ("train", "validation")
    }
    for split, documents in {**kept, "evaluation": corpus.evaluation}.items():
        if not documents and (split == "evaluation" or not corpus.scoring_only):
            raise UserError(f"{folder} leaves no articles for the {split} split")

    corpus.model_copy(update=kept).save(output)
    save_fingerprints(fingerprints, output)
    with (output / "dropped.csv").open("w", encoding="utf-8", newline="") as file:
        header = ("split", "article", "copies_split", "copies_article", "similarity")
        csv.writer(file, lineterminator="\n").writerows([header, *leaks])
    for split, article, original_split, original, _ in leaks:
        print(f"Dropped {split} article {article}: it copies {original_split} article {original}")
