"""The job that reads a published corpus."""

from pathlib import Path

from propspan.data.corpora.articles import read_nlp4if, read_ptc, read_ptc_test
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.essays import read_essay_components, read_essay_sentences
from propspan.data.corpora.posts import read_arpro, read_unlp
from propspan.data.corpora.saving import save_without_leaks
from propspan.data.corpora.settings import CorpusSettings
from propspan.data.corpora.splits import hold_out


def build_corpus(
    output: Path, folder: Path, settings: CorpusSettings, submission: Path | None = None
) -> None:
    """Read a corpus in its publishers' format, and save it without leaks between its splits."""
    corpus = _read(folder, settings)
    if settings.training_articles and settings.training_articles < len(corpus.train):
        _, sample = hold_out(corpus.train, settings.training_articles / len(corpus.train))
        corpus = corpus.model_copy(update={"train": sample})
    # A test set that could not be fetched arrives as an empty folder.
    if submission and any(submission.glob("[!.]*")):
        corpus = corpus.model_copy(update={"submission": read_ptc_test(submission)})
    save_without_leaks(corpus, output, folder)


def _read(folder: Path, settings: CorpusSettings) -> Corpus:
    match settings.format:
        case "ptc":
            return read_ptc(folder, settings.validation_share)
        case "nlp4if":
            return read_nlp4if(folder)
        case "essay_sentences":
            return read_essay_sentences(folder, settings.validation_share)
        case "essay_components":
            return read_essay_components(folder, settings.validation_share)
        case "arpro":
            return read_arpro(folder)
        case "unlp_uk" | "unlp_ru":
            return read_unlp(folder, settings.format[-2:], settings.validation_share)
