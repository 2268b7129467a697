"""How the config describes a corpus."""

from pathlib import Path
from typing import Literal

from pydantic import Field, PositiveInt

from propspan.core.settings import Section


class CorpusSettings(Section):
    """A published corpus, which comes from a source in the catalogue."""

    source: str
    format: Literal[
        "ptc", "nlp4if", "essay_sentences", "essay_components", "arpro", "unlp_uk", "unlp_ru"
    ]
    validation_share: float = Field(0.1, gt=0, lt=1)
    """Of the training articles, where the publishers give no validation split."""
    training_articles: PositiveInt | None = None
    """A fixed sample of this many, or all."""
    submission_source: str | None = None
    """PTC's test articles and their template, to write submission files for."""


class OwnCorpus(Section):
    """A researcher's own corpus, in a folder. docs/corpora.md describes the formats."""

    folder: Path
    format: Literal["semeval", "brat", "jsonl", "label-studio", "doccano", "conll"]
    labels: list[str] | None = Field(default=None, min_length=1)
    """Any other label is then a fault. By default, those of the training articles."""
    whole_words: bool = True
    """Whether spans that cut words are a sign of wrong offsets."""
    test_share: float = Field(0.2, gt=0, lt=1)
    validation_share: float = Field(0.1, gt=0, lt=1)
    """The shares are held out only where the folder has no such split."""
