"""The results of several studies, looked up together.

Tables, verdicts and MLflow all read scores as `Outcome`s, so they cannot disagree on which runs
count. Seeds are averaged within a study and never across studies, whose settings differ.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from propspan.detector.outputs.display import counted
from propspan.reporting.protocol import full_size_of, read_protocol
from propspan.reporting.results import KEY_COLUMNS, Key, Results
from propspan.scoring.scores import Scores

RunRecord = dict[str, Any]
"""A line of runs.jsonl."""


@dataclass(frozen=True, eq=False)
class Outcome:
    """What the seeds of one experiment scored in one study, on one corpus and task at one epoch."""

    study: Results
    experiment: str
    corpus: str
    task: str
    epoch: int
    rows: pd.DataFrame
    """Its rows of scores.csv, those of the validation split among them."""

    @property
    def key(self) -> Key:
        """Its experiment, corpus and task."""
        return self.experiment, self.corpus, self.task

    @property
    def variant(self) -> str | None:
        """The variant that stands for the experiment, if that is a sweep."""
        return self.study.chosen_variants.get(self.key)

    @property
    def trained(self) -> str:
        """The name under which its runs are recorded."""
        return self.variant or self.experiment

    @cached_property
    def runs(self) -> list[RunRecord]:
        """The record of each seed."""
        wanted = (self.trained, self.corpus)
        return [run for run in self.study.runs if (run["experiment"], run["corpus"]) == wanted]

    @cached_property
    def identities(self) -> set[tuple[Any, ...]]:
        """What tells its runs from all others, whichever study they stand in."""
        return set(map(identity_of, self.runs))

    @cached_property
    def split(self) -> str:
        """The split that is reported, such as `dev`."""
        return next(str(split) for split in self.rows["split"] if split != "validation")

    @cached_property
    def seeds(self) -> int:
        """How many seeds reached the epoch."""
        return self.rows["seed"].nunique()

    @property
    def tallies(self) -> list[list[Scores]] | None:
        """Each seed's scores by article at the reported epoch, if all seeds have them."""
        tallies = self.study.tallies.get(self.key, [])
        return tallies if len(tallies) == self.seeds else None

    def values(self, metric: str, split: str | None = None) -> list[float]:
        """Each seed's score, or nothing unless the metric was measured for all of them."""
        wanted = (self.rows["metric"] == metric) & (self.rows["split"] == (split or self.split))
        found = list(self.rows.loc[wanted, "value"])
        if "/" in metric:
            # A run has no score for a class that neither it nor the gold names. It earned nothing.
            return found + [0.0] * (self.seeds - len(found))
        return found if len(found) == self.seeds else []

    @cached_property
    def encoders(self) -> list[str]:
        """The names of the encoders that ran."""
        return self.study.encoders_of(self.trained)

    @cached_property
    def feature_encoders(self) -> dict[str, list[str]]:
        """The encoders of each classifier that gave it features."""
        classifiers = read_protocol().feature_classifiers
        groups = self.runs[0]["settings"].get("features") or []
        names = (name for group in groups for name in classifiers.get(group, []))
        return {name: self.study.encoders_of(name) for name in names}

    @property
    def is_stand_in(self) -> bool:
        """Whether it, or a classifier behind its features, had another encoder than the paper's."""
        used = {self.experiment: self.encoders} | self.feature_encoders
        return any(_stands_in(name, encoders) for name, encoders in used.items())

    @cached_property
    def epochs(self) -> int | None:
        """The most epochs that it was allowed, or None for a system that has no epochs."""
        return _epochs(self.study, self.trained)

    @property
    def is_cut_short(self) -> bool:
        """Whether it had fewer epochs than the paper's."""
        full = full_size_of(self.experiment).epochs
        return full is not None and self.epochs is not None and self.epochs < full

    def describe_encoders(self) -> str:
        """Such as "t5-small in place of t5-base"."""
        text = ", ".join(self.encoders)
        if _stands_in(self.experiment, self.encoders):
            text += f" in place of {full_size_of(self.experiment).encoder}"
        stand_ins = {
            ", ".join(encoders) or "an unknown encoder"
            for name, encoders in self.feature_encoders.items()
            if _stands_in(name, encoders)
        }
        features = [f"argumentation features from {name}" for name in sorted(stand_ins)]
        return "; ".join(filter(None, [text, *features]))

    def describe(self) -> str:
        """Such as "roberta-base, 2 epochs of the paper's 10, 1 seed"."""
        facts = [self.variant, self.describe_encoders()]
        if self.is_cut_short:
            facts.append(f"{self.epochs} of {full_size_of(self.experiment).epochs} epochs")
        elif self.epochs:
            facts.append(counted(self.epochs, "epoch"))
        return ", ".join(filter(None, [*facts, counted(self.seeds, "seed")]))


class Studies:
    """Some results folders. The first is the main one, and wins where two hold the same runs."""

    def __init__(self, folders: Iterable[Path]) -> None:
        distinct = {folder.resolve(): folder for folder in folders}
        self.all = [Results(folder) for folder in distinct.values()]

    @cached_property
    def keys(self) -> list[Key]:
        """Each experiment, corpus and task that some study has scored."""
        return list(dict.fromkeys(key for scores in self._scores.values() for key in scores))

    def in_each(self, key: Key, epoch: int | None = None) -> list[Outcome]:
        """The outcome in each study that has one: at the given epoch, or at the reported one."""
        outcomes = []
        for study, scores in self._scores.items():
            if key in scores and (shown := epoch or study.reported_epoch(key)):
                rows = scores[key][scores[key]["epoch"] == shown]
                if not rows.empty:
                    outcomes.append(Outcome(study, *key, shown, rows))
        return outcomes

    def outcomes(self, key: Key, epoch: int | None = None) -> list[Outcome]:
        """The same, without an outcome whose runs all stand in another."""
        outcomes = self.in_each(key, epoch)
        return [outcomes[index] for index in not_repeated([each.identities for each in outcomes])]

    @cached_property
    def _scores(self) -> dict[Results, dict[Any, pd.DataFrame]]:
        return {study: dict(iter(study.scores.groupby(KEY_COLUMNS))) for study in self.all}


def identity_of(run: RunRecord) -> tuple[Any, ...]:
    """What a run keeps when it is copied to another study."""
    return run["experiment"], run["corpus"], run["seed"], run["digest"]


def corpus_digest_of(run: RunRecord) -> str:
    """The digest of the built corpus that a run read."""
    ending = f"/corpora/{run['corpus']}"
    digests = (digest for folder, digest in run["data_digests"].items() if folder.endswith(ending))
    return next(digests, "unknown")


def not_repeated(sets: Sequence[set[Any]]) -> list[int]:
    """The index of each set that no larger one contains, and no earlier one equals."""
    return [
        index
        for index, each in enumerate(sets)
        if each not in sets[:index] and not any(each < other for other in sets)
    ]


def _stands_in(experiment: str, encoders: list[str]) -> bool:
    full = full_size_of(experiment).encoder
    return full is not None and encoders != [full]


def _epochs(study: Results, experiment: str) -> int | None:
    """An average of several models has the epochs of the one with the fewest."""
    recorded = (run["settings"] for run in study.runs if run["experiment"] == experiment)
    settings: dict[str, Any] = next(recorded, {})
    if members := settings.get("members"):
        return min(filter(None, (_epochs(study, member) for member in members)), default=None)
    return max(settings.get("epochs", []), default=None)
