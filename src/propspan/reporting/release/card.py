"""A detector's model card, filled in from its run's scores and records."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from propspan.detector.language import language_name
from propspan.detector.manifest import Lift, Manifest
from propspan.reporting.release.probes import Probes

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
TRANSFER_METRICS = ("f1", "precision", "recall", "iou_f1", "char_f1")
TRAINING_SETTINGS = (
    "start_from",
    "swapped_share",
    "layers",
    "frozen_layers",
    "rank",
    "window",
    "context",
    "learning_rate",
    "batch_size",
    "schedule",
    "warmup_share",
)
PTC = """It learned from the training articles of the PTC corpus (SemEval-2020 Task 11), US news and
opinion of 2017 to 2019, without a tenth that is held out for validation. It saw no PTC dev article,
no NLP4IF label and no lexicon. PTC is the work of Da San Martino, Barrón-Cedeño, Wachsmuth, Petrov
and Nakov (2020) and their annotators."""
OTHER_CORPUS = """It learned from the training articles of the corpus `{corpus}`, without those that
are held out for validation."""
NEWS = """

It also learned what {teachers} said of unlabelled news: {news}. That part is model-labelled."""
SOBER_PROSE = """

It learned to find nothing in GUM's biographies and travel guides (Zeldes, 2017), which are from
Wikipedia and Wikivoyage. Nobody has labelled those for propaganda."""
FLOOR = """

The threshold was not allowed under {floor}. That floor was set by hand against false alarms in
sober prose, and a lower threshold may score higher on the corpus."""
SWAPPED = """

In a share of its articles, the names of parties, faiths and nations were swapped for others. Nearly
all of the groups that are measured below are among those names."""
INT8 = """

While the adapters learned, the encoder's frozen weights were rounded to 8-bit integers."""

Scores = Mapping[tuple[str, str, str], str]
"""Figures × 100, by task, split and metric."""


def card_of(
    name: str,
    manifest: Manifest,
    size: int,
    score: Path,
    probes: Probes,
    transfers: list[Path],
    news: str,
) -> str:
    """Write the card. `score` and `transfers` are folders of scores, and `size` is in bytes."""
    summary = json.loads((score / "run.json").read_bytes())
    epoch = int(summary["notes"]["kept_epoch"])
    scores = _read_scores(score, epoch)
    floor = summary["settings"]["tuning"]["least_threshold"]
    split = next(split for _, split, _ in scores if split != "validation")
    return _filled(
        "card.md",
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
        data=_data(summary, news),
        split=split,
        scores="\n".join(_score_rows(scores, split)),
        by_technique="\n".join(_technique_rows(scores, split, manifest.techniques)),
        calibration="\n".join(_calibration_rows(summary["notes"])),
        threshold=manifest.decoding.threshold,
        floor=FLOOR.format(floor=floor) if floor else "",
        further=_on_probes(probes) + _on_lifts(manifest, summary["notes"]) + _on_others(transfers),
    )


def _filled(template: str, **values: object) -> str:
    return Path(__file__).with_name(template).read_text("utf-8").format(**values)


def _read_scores(folder: Path, epoch: int | None = None) -> Scores:
    return {
        (row["task"], row["split"], row["metric"]): f"{100 * row['value']:.1f}"
        for row in json.loads((folder / "scores.json").read_bytes())
        if epoch in (None, row["epoch"])
    }


def _settings(settings: Mapping[str, Any]) -> Iterator[str]:
    tuning = {key: value for key, value in settings["tuning"].items() if key != "other_languages"}
    shown = {key: settings.get(key) for key in TRAINING_SETTINGS} | {"tuning": tuning}
    return (f"`{key}: {json.dumps(value)}`" for key, value in shown.items() if value is not None)


def _data(summary: Mapping[str, Any], news: str) -> str:
    settings = summary["settings"]
    text = PTC if summary["corpus"] == "ptc" else OTHER_CORPUS.format(corpus=summary["corpus"])
    if parent := settings.get("start_from"):
        text += f" It started from the detector `{parent}`, and so from all that that one saw."
    if teachers := settings.get("teachers"):
        text += NEWS.format(teachers=" and ".join(f"`{name}`" for name in teachers), news=news)
    if settings.get("sober_prose"):
        text += SOBER_PROSE
    if settings.get("swapped_share"):
        text += SWAPPED
    return text + (INT8 if summary["notes"].get("frozen_weights_in_int8") else "")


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


def _on_probes(probes: Probes) -> str:
    groups = [
        _row(axis.title(), *("{} of {}".format(*counts[kind]) for kind in ("neutral", "loaded")))
        for axis, counts in probes.groups.items()
    ]
    genres = [
        _row(genre.title(), f"{words:,}", str(spans), f"{1000 * spans / max(1, words):.1f}")
        for genre, (spans, words) in probes.genres.items()
    ]
    if not groups:
        return ""
    return _filled("groups.md", groups="\n".join(groups), genres="\n".join(genres))


def _on_lifts(manifest: Manifest, notes: Mapping[str, float]) -> str:
    measured = [code for code in manifest.languages if f"translated_spans/{code}" in notes]
    if not measured:
        return ""
    original = max(1, notes[f"translated_spans/{measured[0]}"])
    rows = (
        _row(
            language_name(code),
            f"{manifest.lifts.get(code, Lift()).span:+.2f}",
            f"{notes[f'translated_spans/{code}']:.0f}",
            f"{notes[f'translated_spans/{code}'] / original:.2f}",
            f"{notes[f'translated_spans_unlifted/{code}'] / original:.2f}",
        )
        for code in measured
    )
    return _filled("languages.md", own=language_name(measured[0]), languages="\n".join(rows))


def _on_others(transfers: Sequence[Path]) -> str:
    rows = []
    for folder in transfers:
        summary = json.loads((folder / "run.json").read_bytes())
        threshold = summary["settings"].get("threshold")
        cells = f"`{summary['corpus']}`", "default" if threshold is None else str(threshold)
        scores = {metric: figure for (_, _, metric), figure in _read_scores(folder).items()}
        rows.append(_row(*cells, *(scores[metric] for metric in TRANSFER_METRICS)))
    return _filled("transfers.md", transfers="\n".join(rows)) if rows else ""


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"
