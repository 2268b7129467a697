"""The job that packs a trained detector into the package."""

import shutil
from pathlib import Path

from propspan.core.errors import UserError
from propspan.data.corpora.leakage import save_seen
from propspan.detector.manifest import WEIGHTS, Manifest
from propspan.detector.released import MANIFEST
from propspan.reporting.release.card import card_of
from propspan.reporting.release.probes import Probes
from propspan.training.record import Record

MOST_BYTES = 15_000_000


def pack(
    output: Path, name: str, run: Path, score: Path, probes: Path, transfers: list[Path], news: str
) -> None:
    """Copy a run's detector to `output`, with its card and the fingerprints of what it saw.

    `transfers` are the scores of the detector on other corpora. `news` describes what a teacher
    would have labelled for it.
    """
    manifest, size = Manifest.load(run), (run / WEIGHTS).stat().st_size
    if size > MOST_BYTES:
        raise UserError(
            f"{run} has {size:,} bytes of weights, and a release at most {MOST_BYTES:,}"
        )
    if not manifest.architecture.revision:
        raise UserError(
            f"{run} cannot be released: its experiment pins no `revision` of the encoder"
        )
    card = card_of(name, manifest, size, score, Probes.load(probes), transfers, news)
    for file in (MANIFEST, WEIGHTS):
        shutil.copyfile(run / file, output / file)
    save_seen(Record.load(run).trained_on, output)
    (output / "README.md").write_text(card, encoding="utf-8")
