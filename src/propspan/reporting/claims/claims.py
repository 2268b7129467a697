"""The claims of claims.yaml, which take their published figures from tables.yaml."""

from pathlib import Path
from typing import Self

import yaml
from pydantic import BaseModel, model_validator

from propspan.detector.outputs.glossary import look_up
from propspan.reporting.results import Key
from propspan.reporting.templates import read_templates


class Claim(BaseModel, extra="forbid"):
    """A statement about one score, or about the lead of one system over another.

    claims.yaml explains the keys.
    """

    text: str
    note: str = ""
    table: str
    of: str
    over: str | None = None
    corpus: str = ""
    task: str = ""
    split: str | None = None
    metric: str = "f1"
    above: float | None = None
    below: float | None = None
    beats: str | None = None
    published: float | None = None

    @model_validator(mode="after")
    def _complete_from_the_table(self) -> Self:
        _, corpus, task = read_templates()[self.table].parsed_rows[0].key
        self.corpus, self.task = self.corpus or corpus, self.task or task
        if "published" not in self.model_fields_set:
            self.published = self._published_quantity()
        if self.beats:
            self.above = self._figure(self.beats)
        elif self.over and self.above is None and self.below is None:
            self.above = 0
        if self.above is None and self.below is None and self.published is None:
            raise ValueError(f"{self.table} has no published figure for `{self.text}`")
        return self

    @property
    def keys(self) -> list[Key]:
        """What must have run: the experiment, and its rival if it has one."""
        names = filter(None, [self.of, self.over])
        return [(name.partition("@")[0], self.corpus, self.task) for name in names]

    @property
    def metric_name(self) -> str:
        """The metric as its table heads it, such as "Macro F1", or with its technique."""
        if technique := self.metric.partition("/")[2]:
            return f"F1 of {look_up(technique).name}"
        return read_templates()[self.table].metrics[self.metric]

    def _published_quantity(self) -> float | None:
        first = self._figure(self.of)
        if self.over is None:
            return first
        second = self._figure(self.over)
        return None if first is None or second is None else round(first - second, 5)

    def _figure(self, name: str) -> float | None:
        row = read_templates()[self.table].row(name, self.corpus, self.task)
        figures = row.published if row else {}
        # Where a paper leaves open which F1 it gives, its one figure stands for both.
        other = {"f1": "macro_f1"}.get(self.metric, self.metric)
        return figures.get(self.metric, figures.get(other))


class ClaimGroup(BaseModel, extra="forbid"):
    """The claims that make one table of the report."""

    name: str
    title: str
    note: str = ""
    verdicts: tuple[str, str] = ("Reproduces", "Does not reproduce")
    """The words for a claim that holds, and for one that fails."""
    claims: list[Claim]


def read_claims() -> list[ClaimGroup]:
    """The groups of claims.yaml, with each `each_class` claim spelled out."""
    groups = yaml.safe_load(Path(__file__).with_name("claims.yaml").read_bytes())
    for group in groups:
        claims = []
        for claim in group["claims"]:
            if claim.pop("each_class", False):
                classes = read_templates()[claim["table"]].classes
                claims += [claim | {"text": look_up(c).name, "metric": f"f1/{c}"} for c in classes]
            else:
                claims.append(claim)
        group["claims"] = claims
    return [ClaimGroup(**group) for group in groups]
