"""The job that reads a researcher's own corpus."""

from pathlib import Path

from propspan.data.corpora.own.corpus import read_own
from propspan.data.corpora.saving import save_without_leaks
from propspan.data.corpora.settings import OwnCorpus


def build_own_corpus(output: Path, settings: OwnCorpus) -> None:
    """Save the corpus in `output`, and print the size of each split."""
    corpus = read_own(settings, print)
    for name, documents in ({"train": corpus.train} | corpus.held_out).items():
        spans = sum(len(document.spans) for document in documents)
        bare = [document.id for document in documents if not document.spans]
        without = f"; {len(bare)} have none, such as {bare[0]}" if bare else ""
        print(f"{name}: {len(documents)} articles with {spans} spans{without}")
    save_without_leaks(corpus, output, settings.folder)
