"""The job that tries a detector on text in which it should find nothing, or the same for all."""

import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from propspan.data.corpora.gum import MEASURING_GENRES, read_genre
from propspan.detector.api import Detector

GROUPS = Path(__file__).with_name("groups.csv")
"""Ten invented patterns, eight neutral and two loaded, each with 21 groups."""
WORDS_OF_EACH = 400


class Count(NamedTuple):
    """How many of something, among how many."""

    found: int
    among: int


class Probes(BaseModel):
    """What a detector did at its default threshold."""

    groups: dict[str, dict[str, Count]]
    """The flagged sentences, by the kind of group and then as neutral or loaded."""
    genres: dict[str, Count]
    """The spans, among the words."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read what `probe` wrote."""
        return cls.model_validate_json((folder / "probes.json").read_bytes())


def probe(output: Path, run: Path, gum: Path) -> None:
    """Run the detector on sentences that name a group, each alone, and on GUM's sober prose."""
    detector = Detector.load(run)
    is_english = not detector.model.languages or "en" in detector.model.languages
    probes = Probes(
        groups=_groups(detector) if is_english else {},
        genres={genre: _genre(detector, gum, genre) for genre in MEASURING_GENRES if is_english},
    )
    (output / "probes.json").write_text(probes.model_dump_json(), encoding="utf-8")


def _groups(detector: Detector) -> dict[str, dict[str, Count]]:
    rows = list(csv.DictReader(GROUPS.read_text("utf-8").splitlines()))
    cells = [(row["axis"], row["kind"]) for row in rows]
    detections = detector.detect_all([row["text"] for row in rows], language="en")
    flagged = Counter(cell for cell, found in zip(cells, detections, strict=True) if found.spans)
    groups: dict[str, dict[str, Count]] = {}
    for (axis, kind), total in Counter(cells).items():
        groups.setdefault(axis, {})[kind] = Count(flagged[axis, kind], total)
    return groups


def _genre(detector: Detector, gum: Path, genre: str) -> Count:
    texts = [" ".join(_opening(sentences)) for _, sentences in read_genre(gum, genre)]
    detections = list(detector.detect_all(texts, language="en"))
    return Count(sum(len(d.spans) for d in detections), sum(d.words or 0 for d in detections))


def _opening(sentences: list[str]) -> Iterator[str]:
    """A document's first sentences."""
    words = 0
    for sentence in sentences:
        if words < WORDS_OF_EACH:
            yield sentence
        words += len(sentence.split())
