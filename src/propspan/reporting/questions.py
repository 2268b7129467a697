"""The questions of questions.yaml, answered from the studies' scores."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import BaseModel

from propspan.reporting.formats import Cell, Estimate, Table
from propspan.reporting.results import Results
from propspan.scoring.bootstrap import FEWEST_ARTICLES, Difference, against, compare

METRICS = {"f1": "Official F1", "macro_f1": "Macro F1"}
Pair = tuple[str, str | float]


class Claim(BaseModel, extra="forbid"):
    text: str
    note: str = ""
    task: str
    corpus: str | None = None
    encoder: str | None = None
    """For a claim about one model: runs of the first experiment on other encoders do not count."""
    metrics: list[str] = ["f1"]
    margin: float = 0
    pairs: list[Pair]


class Question(BaseModel, extra="forbid"):
    title: str
    claims: list[Claim]
    average_of: str | None = None
    """A table whose published average may be a micro or a macro mean."""


@dataclass(frozen=True)
class Answer:
    verdict: str
    evidence: Table
    """Its title is what was asked."""


def read_questions() -> list[Question]:
    listed = yaml.safe_load(Path(__file__).with_name("questions.yaml").read_bytes())
    return [Question(**values) for values in listed]


def answer(claim: Claim, studies: Sequence[Results]) -> Answer:
    rows, missing = [], []
    for pair in claim.pairs:
        found = [row for study in studies for row in _rows(claim, pair, study)]
        rows += found
        if not found:
            missing.append("{} against {}".format(*pair))
    verdict, notes = _summary(Counter(str(row["Answer"]) for row in rows)), [claim.note]
    if missing:
        notes.append(f"Not measured: {', '.join(missing)}.")
        verdict += f" Not measured: {len(missing)} of {len(claim.pairs)} pairs." if rows else ""
    shown = [study for study in studies if any(row["Study"] == study.name for row in rows)]
    notes += [f"Study {study.name}: {text}" for study in shown for text in study.departures]
    return Answer(verdict, Table(claim.text, rows, [*filter(None, notes)]))


def _rows(claim: Claim, pair: Pair, study: Results) -> Iterator[dict[str, Cell]]:
    """Two studies differ in their budgets, so a pair never spans them."""
    first, second = pair
    if claim.encoder and claim.encoder not in study.encoders_of(first):
        return
    for key, seeds in study.tallies.items():
        corpus = claim.corpus or key[1]
        if key != (first, corpus, claim.task) or len(seeds[0]) < FEWEST_ARTICLES:
            continue
        if isinstance(second, float):
            differences, rival = against(seeds, second), "published" if second else "nothing"
        elif (other := (second, corpus, claim.task)) in study.tallies:
            differences, rival = compare(seeds, study.tallies[other]), study.describe(other)
        else:
            continue
        for metric in filter(differences.__contains__, claim.metrics):
            each = differences[metric]
            yield {
                "First": study.describe(key),
                "Second": rival,
                "Study": study.name,
                "Split": study.split_of(corpus),
                "Metric": f"{METRICS[metric]}, {claim.task.upper()}",
                "First's": Estimate(each.first, None),
                "Second's": Estimate(each.second, None),
                "Difference": f"{each.first - each.second:+.3f}",
                "95% interval": f"{each.low:+.3f} to {each.high:+.3f}",
                "Answer": _verdict(each, claim.margin),
            }


def _verdict(difference: Difference, margin: float) -> str:
    if difference.low > margin:
        return "yes"
    return "no" if difference.high <= margin else "cannot tell"


def _summary(verdicts: Counter[str]) -> str:
    if len(verdicts) < 2:
        return f"{next(iter(verdicts), 'not measured').capitalize()}."
    counts = ", ".join(f"{verdict} in {count}" for verdict, count in verdicts.most_common())
    return f"{counts.capitalize()} of {verdicts.total()} comparisons."
