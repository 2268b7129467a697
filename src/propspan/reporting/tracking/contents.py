"""What MLflow shows of some studies: a parent run for each system and corpus, over its seeds.

MLflow sorts and averages whatever shares a name, so names keep unlike things apart. A score's name
holds its corpus and task, only parents have the scores under `reported/`, and the parameter
`experiment` holds the study.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import pandas as pd

from propspan.core.digests import digest_of, file_digests
from propspan.reporting.studies import Outcome, RunRecord, Studies, corpus_digest_of, identity_of

HEADLINES = ("f1", "precision", "recall", "macro_f1", "iou_f1", "char_f1")
LONGEST_NAME = 250
Point = tuple[str, float, int]
"""A metric's name, its value, and the step or epoch."""


@dataclass(frozen=True)
class RunContent:
    """One MLflow run, as it should be."""

    key: str
    """Stays the same for as long as it shows the same thing."""
    name: str
    started: float
    finished: float
    tags: dict[str, str]
    parameters: dict[str, str] = field(default_factory=dict)
    points: list[Point] = field(default_factory=list)
    corpus: tuple[str, str] | None = None
    """Its name and digest."""
    artifacts: Path | None = None
    children: list[RunContent] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """Covers what MLflow cannot change once it is logged, which is all but the tags."""
        files = file_digests(self.artifacts) if self.artifacts else None
        return digest_of([self.name, self.parameters, self.points, self.corpus, files])


def systems_of(studies: Studies) -> list[RunContent]:
    """The parent runs. A run that stands in two studies is a child of the first alone."""
    by_system = defaultdict(list)
    for key in studies.keys:
        for outcome in studies.outcomes(key):
            # A sweep's best variant is there already, under its own name.
            if outcome.variant is None:
                by_system[outcome.study, outcome.experiment, outcome.corpus].append(outcome)
    histories = {
        study: dict(iter(study.scores.groupby(["experiment", "corpus", "seed"])))
        for study in studies.all
    }
    seen, parents = set(), []
    for study, experiment, corpus in sorted(by_system, key=lambda key: studies.all.index(key[0])):
        outcomes, children = by_system[study, experiment, corpus], []
        for run in outcomes[0].runs:
            if identity_of(run) not in seen:
                seen.add(identity_of(run))
                history = histories[study][experiment, corpus, run["seed"]]
                children.append(_seed(run, outcomes, history))
        parents.append(_system(outcomes, children))
    return parents


def _system(outcomes: Sequence[Outcome], children: list[RunContent]) -> RunContent:
    first = outcomes[0]
    name = f"{first.study.name}/{first.experiment}/{first.corpus}"
    tags = _tags(first, "system")
    if sweep := first.runs[0].get("sweep"):
        chosen = first.study.chosen_variants
        tasks = [key[2] for key in chosen if (chosen[key], key[1]) == first.key[:2]]
        tags |= {"sweep": sweep, "best_on_validation": ", ".join(tasks) or "no"}
    return RunContent(
        key=digest_of(name),
        name=name,
        started=min(run["started"] for run in first.runs),
        finished=max(run["finished"] for run in first.runs),
        tags=tags,
        parameters=_parameters(first, first.runs[0]) | {"seeds": str(len(first.runs))},
        points=[point for outcome in outcomes for point in _means(outcome)],
        corpus=(first.corpus, corpus_digest_of(first.runs[0])),
        children=children,
    )


def _means(outcome: Outcome) -> Iterator[Point]:
    place = f"{outcome.corpus}/{outcome.task}"
    for metric in HEADLINES:
        if values := outcome.values(metric):
            yield _point(f"reported/{place}", metric, fmean(values), outcome.epoch)
        if len(values) > 1:
            yield _point(f"deviation/{place}", metric, stdev(values), outcome.epoch)
    if validation := outcome.values("f1", "validation"):
        yield _point(f"validation/{place}", "f1", fmean(validation), outcome.epoch)


def _seed(run: RunRecord, outcomes: Sequence[Outcome], history: pd.DataFrame) -> RunContent:
    points = [("loss", loss, step) for step, loss in run["losses"]]
    points += [_point("notes", name, value, 0) for name, value in run["notes"].items()]
    reported = {(each.task, each.split, each.epoch) for each in outcomes}
    columns = history[["task", "split", "epoch", "metric", "value"]]
    for task, split, epoch, metric, value in columns.itertuples(index=False):
        points.append(_point(f"by_epoch/{run['corpus']}/{split}/{task}", metric, value, epoch))
        if metric in HEADLINES and (task, split, epoch) in reported:
            points.append(_point(f"seed/{run['corpus']}/{task}", metric, value, epoch))
    return RunContent(
        key=digest_of(identity_of(run)),
        name="{}/{experiment}/{corpus}/seed-{seed}".format(outcomes[0].study.name, **run),
        started=run["started"],
        finished=run["finished"],
        tags=_tags(outcomes[0], "seed") | _origin(run),
        parameters=_parameters(outcomes[0], run) | {"seed": str(run["seed"])},
        points=points,
        corpus=(run["corpus"], corpus_digest_of(run)),
    )


def _point(place: str, metric: str, value: float, step: int) -> Point:
    """MLflow refuses most punctuation in a name, as in "f1/Name_Calling,Labeling"."""
    parts = [*place.split("/"), *metric.split("/", 1)]
    name = "/".join(re.sub(r"[^\w-]", "_", part) for part in parts)
    return name[:LONGEST_NAME], float(value), int(step)


def _tags(outcome: Outcome, level: str) -> dict[str, str]:
    encoder = outcome.describe_encoders() or "none"
    return {"study": outcome.study.name, "level": level, "encoder": encoder}


def _origin(run: RunRecord) -> dict[str, str]:
    tags = {"device": run["device"], "digest": run["digest"]}
    for prefix, key in (("digest", "data_digests"), ("version", "libraries")):
        tags |= {f"{prefix}/{name}": value for name, value in (run.get(key) or {}).items()}
    if encoders := run.get("encoders"):
        tags["encoder_commits"] = ", ".join(f"{name}: {each}" for name, each in encoders.items())
    if kept := run.get("kept"):
        tags["kept_through"] = ", ".join(name for change in kept for name in change["modules"])
    if commit := run["commit"]:
        # The UI hides MLflow's own tag, which its clients read.
        tags |= {"commit": commit, "mlflow.source.git.commit": commit.removesuffix("-dirty")}
    return tags


def _parameters(outcome: Outcome, run: RunRecord) -> dict[str, str]:
    named: dict[str, Any] = {"experiment": f"{outcome.study.name}/{outcome.experiment}"}
    named |= {"corpus": run["corpus"], "system": run["system"]}
    return {key: str(value) for key, value in (run["settings"] | named).items()}
