"""The job that reads a researcher's own corpus."""

from pathlib import Path

from propspan.corpora.own.corpus import read_own
from propspan.corpora.saving import save_without_leaks
from propspan.corpora.settings import OwnCorpus


def build_own_corpus(output: Path, settings: OwnCorpus) -> None:
    save_without_leaks(read_own(settings), output, settings.folder)
