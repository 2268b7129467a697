"""How the config describes a corpus."""

from typing import Literal

from pydantic import Field

from propspan.settings import Section


class CorpusSettings(Section):
    source: str
    format: Literal["ptc", "nlp4if", "essay_sentences", "essay_components"]
    validation_share: float = Field(0.1, gt=0, lt=1)
    """Of the training articles, where the publishers give no validation split."""
    submission_source: str | None = None
    """PTC's test articles and their template, to write submission files for."""
