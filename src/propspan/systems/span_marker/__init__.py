"""Jurkiewicz et al. (2020): a technique classifier that reads a span in its context."""

from typing import Literal

from pydantic import Field

from propspan.training.settings import LoopSettings


class Settings(LoopSettings):
    """The settings of a classifier of spans in context."""

    encoder: str
    pooling: Literal["markers", "span_cls"] = "markers"
    """[CLS] with marker tokens around the span, or a small transformer over the span's vectors."""
    reweight: bool = False
    """Weigh each positive term of the loss by the largest class's count over its class's."""
    teachers: list[str] = []
    """For self-training: a tagger that finds spans in the news, then a classifier like this."""
    max_length: int = Field(256, ge=8)
    dropout: float = Field(0.1, ge=0, lt=1)
