"""The job that packs a trained detector into the package, with its model card."""

import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from propspan.core.errors import UserError
from propspan.detector.manifest import MANIFEST, WEIGHTS, Manifest

MOST_BYTES = 15_000_000
CARD = Path(__file__).with_name("model_card.md")
REMARKS = "remarks.md"
"""In a run's folder, for the card: what is known of this detector beyond the workflow's records."""

MEASURES = {
    "Spans (SI)": ("si", ""),
    "Spans, IoU over 0.5": ("si", "iou_"),
    "Spans, by character": ("si", "char_"),
    "Techniques of given spans (TC)": ("tc", ""),
    "Spans with techniques (FLC)": ("flc", ""),
    "Sentences (SLC)": ("slc", ""),
}
"""Each row's task, and the prefix of its metrics."""
CONFIDENCES = {
    "span": "A span's `confidence` | annotators marked a span that it matches, at IoU over 0.5",
    "found_technique": "Its `technique_confidence` | the technique is right, if the span matches",
    "given_technique": "The same from `classify` | the technique of a given span is right",
    "sentence": "A sentence's `confidence` | annotators marked some of the sentence",
}
TRAINING_SETTINGS = (
    "frozen_layers",
    "rank",
    "window",
    "context",
    "learning_rate",
    "batch_size",
    "schedule",
    "warmup_share",
    "tuning",
)
PTC = """It learned from the training articles of the PTC corpus (SemEval-2020 Task 11), US news and
opinion of 2017 to 2019, without a tenth that is held out for validation. It saw no PTC dev article,
no NLP4IF label and no lexicon. PTC is the work of Da San Martino, Barrón-Cedeño, Wachsmuth, Petrov
and Nakov (2020) and their annotators."""
OTHER_CORPUS = """It learned from the training articles of the corpus `{corpus}`, without those that
are held out for validation."""
NEWS = """

Its adapters also learned what another detector, trained on the same articles, said of unlabelled
news, which by default is that of SemEval-2019 Task 4 (Kiesel et al., CC BY 4.0). That part is
model-labelled."""

Scores = Mapping[tuple[str, str, str], str]
"""Figures × 100, by task, split and metric."""


def pack(output: Path, name: str, run: Path, score: Path) -> None:
    """Copy a run's detector to `output`, and write its card from the run's scores."""
    manifest, size = Manifest.load(run), (run / WEIGHTS).stat().st_size
    if size > MOST_BYTES:
        raise UserError(
            f"{run} has {size:,} bytes of weights, and a release at most {MOST_BYTES:,}"
        )
    if not manifest.architecture.revision:
        raise UserError(
            f"{run} cannot be released: its experiment pins no `revision` of the encoder"
        )
    summary = json.loads((score / "run.json").read_bytes())
    epoch = int(summary["notes"]["kept_epoch"])
    scores = {
        (row["task"], row["split"], row["metric"]): f"{100 * row['value']:.1f}"
        for row in json.loads((score / "scores.json").read_bytes())
        if row["epoch"] == epoch
    }
    split = next(split for _, split, _ in scores if split != "validation")
    card = CARD.read_text("utf-8").format(
        name=name,
        encoder=manifest.architecture.encoder,
        revision=manifest.architecture.revision,
        megabytes=size / 1e6,
        format_version=manifest.format_version,
        languages=", ".join(f"`{code}`" for code in manifest.languages) or "not known",
        experiment=summary["experiment"],
        commit=summary["commit"],
        epoch=epoch,
        settings=", ".join(_settings(summary["settings"])),
        data=_data(summary),
        split=split,
        scores="\n".join(_score_rows(scores, split)),
        by_technique="\n".join(_technique_rows(scores, split, manifest.techniques)),
        calibration="\n".join(_calibration_rows(summary["notes"])),
        threshold=manifest.decoding.threshold,
        remarks=_remarks(run),
    )
    for file in (MANIFEST, WEIGHTS):
        shutil.copyfile(run / file, output / file)
    (output / "README.md").write_text(card, encoding="utf-8")


def _settings(settings: Mapping[str, Any]) -> Iterator[str]:
    return (f"`{key}: {json.dumps(settings[key])}`" for key in TRAINING_SETTINGS if key in settings)


def _data(summary: Mapping[str, Any]) -> str:
    corpus = PTC if summary["corpus"] == "ptc" else OTHER_CORPUS.format(corpus=summary["corpus"])
    return corpus + (NEWS if summary["settings"].get("teachers") else "")


def _score_rows(scores: Scores, split: str) -> Iterator[str]:
    columns = [(split, "precision"), (split, "recall"), (split, "f1"), ("validation", "f1")]
    for title, (task, prefix) in MEASURES.items():
        yield _row(title, *(scores[task, where, prefix + metric] for where, metric in columns))


def _technique_rows(scores: Scores, split: str, techniques: Sequence[str]) -> Iterator[str]:
    for name in techniques:
        yield _row(name, *(scores.get((task, split, f"f1/{name}"), "") for task in ("tc", "flc")))


def _calibration_rows(notes: Mapping[str, float]) -> Iterator[str]:
    for kind, meaning in CONFIDENCES.items():
        error = notes.get(f"{kind}_calibration_error")
        yield _row(meaning, "not measured" if error is None else f"{100 * error:.1f}")


def _remarks(run: Path) -> str:
    path = run / REMARKS
    return path.read_text("utf-8").strip() + "\n\n" if path.is_file() else ""


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
