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
Pair = tuple[str, str] | tuple[str, float, str]


class Claim(BaseModel, extra="forbid"):
    text: str
    note: str = ""
    task: str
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
            missing.append(f"{pair[0]} against {pair[1]}")
    notes = [claim.note, f"Not measured: {', '.join(missing)}." * bool(missing)]
    verdicts = Counter(str(row["Answer"]) for row in rows)
    return Answer(_summary(verdicts), Table(claim.text, rows, [*filter(None, notes)]))


def _rows(claim: Claim, pair: Pair, study: Results) -> Iterator[dict[str, Cell]]:
    """Two studies differ in their budgets, so a pair never spans them."""
    first, second, *only_on = pair
    for (experiment, corpus, task), seeds in study.tallies.items():
        if (experiment, task) != (first, claim.task) or only_on not in ([], [corpus]):
            continue
        if len(seeds[0]) < FEWEST_ARTICLES:
            continue
        if isinstance(second, float):
            differences = against(seeds, second)
        elif others := study.tallies.get((str(second), corpus, task)):
            differences = compare(seeds, others)
        else:
            continue
        for metric in claim.metrics:
            each = differences[metric]
            yield {
                "First": first,
                "Second": "published" if only_on else second,
                "Study": study.name,
                "Encoder": ", ".join(study.encoders_of(first)),
                "Corpus": corpus,
                "Metric": f"{METRICS[metric]}, {task.upper()}",
                "First's": Estimate(each.first, None),
                "Second's": Estimate(each.second, None),
                "Difference": f"{each.first - each.second:+.3f}",
                "95% interval": f"{each.low:+.3f} to {each.high:+.3f}",
                "Answer": _verdict(each, claim.margin),
            }


def _verdict(difference: Difference, margin: float) -> str:
    if difference.low > margin:
        return "yes"
    return "no" if difference.high < margin else "cannot tell"


def _summary(verdicts: Counter[str]) -> str:
    if len(verdicts) < 2:
        return f"{next(iter(verdicts), 'not measured').capitalize()}."
    counts = ", ".join(f"{verdict} in {count}" for verdict, count in verdicts.most_common())
    return f"{counts.capitalize()} of {verdicts.total()} comparisons."
