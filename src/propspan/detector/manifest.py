"""detector.json, which with model.safetensors makes a detector's folder."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, PositiveFloat

from propspan.core.errors import UserError
from propspan.detector.architecture import Architecture
from propspan.detector.released import MANIFEST

FORMAT_VERSION = 2
WEIGHTS = "model.safetensors"


Calibration = tuple[float, ...]
"""A bias, and then the weights of a logistic regression on some evidence."""


class PassageRules(BaseModel, frozen=True):
    """How a detector without a segment head joins likely words into passages."""

    inside: float = 0.4
    """A passage is a run of words whose probability of lying in a span is at least this."""
    share_of_peak: float = 0.0
    """Of those words, only the ones stay that reach this share of the run's highest probability."""
    gap: int = 0
    """Passages at most this many words apart are joined."""
    nested: float = 0.5
    """Words of a passage this likely to show another technique become a span of their own."""


class Decoding(BaseModel, frozen=True):
    """How candidates become spans with confidences. All of it is chosen on validation data."""

    temperature: PositiveFloat = 1.0
    """The segment head's scores are divided by this."""
    threshold: float = 0.5
    second_technique: float = 0.35
    """A span is listed again with its second technique if that is at least this likely."""
    span: Calibration = (0, 1)
    nested_span: Calibration = (0, 1)
    sentence: Calibration = (0, 1, 0)
    found_technique: Calibration | None = None
    given_technique: Calibration | None = None
    """For the techniques of spans that the user gives, and not the detector."""
    passages: PassageRules | None = None
    """Only in a detector that has no segment head."""


class Lift(NamedTuple):
    """What is added to the logits of the confidences in a language that the model is timid in."""

    span: float = 0.0
    sentence: float = 0.0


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
    """The ISO 639-1 codes that it reads, starting with its corpus's. None if they are unknown."""
    lifts: dict[str, Lift] = {}
    """By language."""
    digests: Digests | None = None
    """None in a detector of format 1."""
    decoding: Decoding = Decoding()

    def decoding_for(self, language: str | None) -> Decoding:
        """The decoding with a language's lift."""
        lift, decoding = self.lifts.get(language or "", Lift()), self.decoding
        shifts = {"span": lift.span, "nested_span": lift.span, "sentence": lift.sentence}
        return decoding.model_copy(
            update={name: _shifted(getattr(decoding, name), by) for name, by in shifts.items()}
        )

    def save(self, folder: Path) -> None:
        """Write the manifest into a detector's folder."""
        (folder / MANIFEST).write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read a detector's manifest, of this format or of an earlier one."""
        path = folder / MANIFEST
        try:
            values = json.loads(path.read_bytes())
            if values["format_version"] > FORMAT_VERSION:
                raise UserError(f"{folder} was made by a newer propspan. Upgrade to use it.")
            if values["format_version"] == 1:
                values = _from_format_1(values)
            return cls.model_validate(values)
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{path} is damaged: {error}") from error


def weights_digest(folder: Path) -> str:
    """The sha256 of a detector's weights."""
    try:
        return hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()
    except OSError as error:
        raise UserError(f"Cannot read the weights in {folder}: {error}") from error


def _shifted(calibration: Calibration, shift: float) -> Calibration:
    return (calibration[0] + shift, *calibration[1:])


def _from_format_1(values: dict[str, Any]) -> dict[str, Any]:
    """Such a detector has no segment head, and goes on finding the passages that it always did."""
    old = values["decoding"]
    decoding = {
        "threshold": old["threshold"],
        "second_technique": old["second_technique"],
        "span": old["span_calibration"],
        "nested_span": old["span_calibration"],
        "sentence": old["sentence_calibration"],
        "passages": {name: old[name] for name in PassageRules.model_fields},
    }
    architecture = values["architecture"] | {"english_stems": True}
    changed = {"format_version": FORMAT_VERSION, "architecture": architecture, "decoding": decoding}
    return values | changed
