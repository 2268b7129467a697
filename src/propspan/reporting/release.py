"""The job that packs a trained detector into the package, with its model card."""

import json
import shutil
from pathlib import Path

from propspan.core.errors import UserError
from propspan.detector.manifest import MANIFEST, Manifest

WEIGHTS = "model.safetensors"
MOST_BYTES = 15_000_000
TASKS = {
    "si": "Spans (SI)",
    "tc": "Techniques of given spans (TC)",
    "flc": "Spans with techniques (FLC)",
    "slc": "Sentences (SLC)",
}
NEWS = """ It also learned what another detector, trained on the same articles, said of unlabelled
news from SemEval-2019 Task 4 (Kiesel et al., CC BY 4.0). That part is model-labelled."""


def pack(output: Path, name: str, run: Path, score: Path) -> None:
    manifest, size = Manifest.load(run), (run / WEIGHTS).stat().st_size
    if size > MOST_BYTES:
        raise UserError(
            f"{run} has {size:,} bytes of weights, and a release at most {MOST_BYTES:,}"
        )
    if not manifest.architecture.revision:
        raise UserError(
            f"{run} cannot be released: its experiment pins no `revision` of the encoder"
        )
    for file in (MANIFEST, WEIGHTS):
        shutil.copyfile(run / file, output / file)

    summary = json.loads((score / "run.json").read_bytes())
    epoch = int(summary["notes"]["kept_epoch"])
    scores = {
        (row["task"], row["split"], row["metric"]): f"{100 * row['value']:.1f}"
        for row in json.loads((score / "scores.json").read_bytes())
        if row["epoch"] == epoch
    }
    columns = [("dev", "precision"), ("dev", "recall"), ("dev", "f1"), ("validation", "f1")]
    rows = (
        _row(title, *(scores[task, *column] for column in columns)) for task, title in TASKS.items()
    )
    by_technique = (
        _row(technique, *(scores.get((t, "dev", f"f1/{technique}"), "") for t in ("tc", "flc")))
        for technique in manifest.techniques
    )
    card = (
        Path(__file__)
        .with_name("model_card.md")
        .read_text("utf-8")
        .format(
            name=name,
            encoder=manifest.architecture.encoder,
            revision=manifest.architecture.revision,
            megabytes=size / 1e6,
            format_version=manifest.format_version,
            experiment=summary["experiment"],
            commit=summary["commit"],
            epoch=epoch,
            news=NEWS if summary["settings"]["teachers"] else "",
            scores="\n".join(rows),
            by_technique="\n".join(by_technique),
            threshold=manifest.decoding.threshold,
        )
    )
    (output / "README.md").write_text(card, encoding="utf-8")


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
