"""The encoder and the epochs that each experiment needs to stand for its paper."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import yaml
from pydantic import BaseModel


class FullSize(BaseModel, extra="forbid"):
    """What some experiments are meant to run with. None allows any encoder, or any epochs."""

    experiments: list[str] = []
    encoder: str | None = None
    epochs: int | None = None


class PapersProtocol(BaseModel, extra="forbid"):
    """The content of protocol.yaml."""

    sizes: list[FullSize]
    feature_classifiers: dict[str, list[str]]


@cache
def read_protocol() -> PapersProtocol:
    """Read protocol.yaml, once."""
    return PapersProtocol(**yaml.safe_load(Path(__file__).with_name("protocol.yaml").read_bytes()))


def full_size_of(experiment: str) -> FullSize:
    """The size that the protocol gives an experiment."""
    for size in read_protocol().sizes:
        if any(fnmatchcase(experiment, pattern) for pattern in size.experiments):
            return size
    return FullSize()
