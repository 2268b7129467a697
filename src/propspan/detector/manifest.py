"""detector.json, which with model.safetensors makes a detector's folder."""

import hashlib
import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from propspan.core.errors import UserError
from propspan.detector.architecture import Architecture

FORMAT_VERSION = 1
MANIFEST = "detector.json"
WEIGHTS = "model.safetensors"
RELEASED = Path(__file__).with_name("models")


class Decoding(BaseModel, frozen=True):
    """How token outputs become spans and sentence labels. All is chosen on validation data."""

    inside: float = 0.4
    """A passage is a run of words whose probability of lying in a span is at least this."""
    share_of_peak: float = 0.0
    """Of those words, only the ones stay that reach this share of the run's highest probability."""
    gap: int = 0
    """Passages at most this many words apart are joined."""
    threshold: float = 0.5
    second_technique: float = 0.35
    nested: float = 0.5
    """Words of a passage this likely to show another technique become a span of their own."""
    span_calibration: tuple[float, ...] = (0, 1, 0, 0)
    sentence_calibration: tuple[float, ...] = (0, 1, 0)
    """A bias, then the weights of a logistic regression on the evidence."""


class Digests(BaseModel, frozen=True):
    """What a detector was made of. Other weights would give wrong spans and no error."""

    weights: str
    encoder: str


class Manifest(BaseModel, frozen=True):
    """All that a detector needs beside its weights."""

    format_version: int = FORMAT_VERSION
    architecture: Architecture
    techniques: tuple[str, ...]
    languages: tuple[str, ...] = ()
    """The ISO 639-1 codes of the training articles, or none if they are not known."""
    digests: Digests | None = None
    """None in the first detectors of format 1."""
    decoding: Decoding = Decoding()

    def save(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        try:
            values = json.loads(path.read_bytes())
            if values["format_version"] > FORMAT_VERSION:
                raise UserError(f"{folder} was made by a newer propspan. Upgrade to use it.")
            return cls.model_validate(values)
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{path} is damaged: {error}") from error


def weights_digest(folder: Path) -> str:
    """The sha256 of a detector's weights."""
    try:
        return hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()
    except OSError as error:
        raise UserError(f"Cannot read the weights in {folder}: {error}") from error


def find_detector(model: str | Path) -> Path:
    """The folder of a released model's name, or else the folder that was given."""
    released = {path.parent.name: path.parent for path in RELEASED.glob(f"*/{MANIFEST}")}
    folder = released.get(model, Path(model)) if isinstance(model, str) else model
    if not (folder / MANIFEST).is_file():
        names = ", ".join(sorted(released))
        raise UserError(f"{model} is no released model ({names}) and no folder with a {MANIFEST}")
    return folder
