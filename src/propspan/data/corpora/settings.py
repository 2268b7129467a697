"""How the config describes a corpus."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from propspan.core.settings import Section


class CorpusSettings(Section):
    source: str
    format: Literal["ptc", "nlp4if", "essay_sentences", "essay_components"]
    validation_share: float = Field(0.1, gt=0, lt=1)
    """Of the training articles, where the publishers give no validation split."""
    submission_source: str | None = None
    """PTC's test articles and their template, to write submission files for."""


class OwnCorpus(Section):
    folder: Path
    format: Literal["semeval", "brat", "jsonl"]
    labels: list[str] | None = Field(default=None, min_length=1)
    """Any other label is then a fault. By default, those of the training articles."""
    whole_words: bool = True
    """Whether spans that cut words are a sign of wrong offsets."""
    test_share: float = Field(0.2, gt=0, lt=1)
    validation_share: float = Field(0.1, gt=0, lt=1)
    """The shares are held out only where the folder has no such split."""
