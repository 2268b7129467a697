"""The rule that turns scores into a verdict on a claim.

Each run of a claim's systems is a finding. Its score lies on one side of the claim's bound, and
decides the claim unless something leaves that in doubt. The report shows every finding, and takes
the verdict from the largest.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import product
from statistics import fmean

from propspan.reporting.claims.claims import Claim
from propspan.reporting.intervals import Interval, has_few_articles, interval_of
from propspan.reporting.studies import Outcome, Studies, not_repeated

SLACK = 0.02
"""What we allow for another seed, and for what a paper leaves unsaid. It is a convention."""

RULE = [
    "Only runs on the paper's own encoder decide. A run on another, or with features from another, "
    "is a stand-in: it is shown in grey, and settles nothing.",
    f"A published score reproduces if ours is at most {SLACK} below it, which is that claim's "
    "bound. Every other verdict needs the whole 95% interval on one side of the claim's bound.",
    f"Where a system has one seed, the interval must clear that bound by a further {SLACK}.",
    "A score or a lead that is too low counts only if the system had the paper's epochs and more "
    "than one seed. A lead counts only if the rival had as many epochs, or the paper's.",
    "Of several runs, the one with the most epochs, and then seeds, gives the verdict. If another "
    "decides the opposite, we cannot tell.",
]


class Verdict(Enum):
    """What the runs say of a claim. Each group of claims has its own words for the first two."""

    HOLDS = "holds"
    FAILS = "fails"
    CANNOT_TELL = "cannot tell"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Finding:
    """The score or the lead that one set of runs gives for a claim."""

    sides: tuple[Outcome, ...]
    """The system, and its rival if the claim has one."""
    value: float
    interval: Interval | None

    @property
    def is_stand_in(self) -> bool:
        """Whether either side had another encoder than the paper's."""
        return any(side.is_stand_in for side in self.sides)


@dataclass(frozen=True)
class Judgement:
    """A claim's verdict, and all that was found for it, the largest runs first."""

    claim: Claim
    verdict: Verdict
    reason: str
    """Why we cannot tell, if we cannot."""
    findings: list[Finding]


def judge(claim: Claim, studies: Studies) -> Judgement:
    """Apply `RULE` to all the runs that the studies have for a claim."""
    findings = sorted(_findings(claim, studies), key=_size, reverse=True)
    if not findings:
        return Judgement(claim, Verdict.NOT_RUN, "", [])
    decisions = [_decide(claim, finding) for finding in findings]
    if {Verdict.HOLDS, Verdict.FAILS} <= {verdict for verdict, _ in decisions}:
        return Judgement(claim, Verdict.CANNOT_TELL, "The runs disagree.", findings)
    return Judgement(claim, *decisions[0], findings)


def bound_of(claim: Claim) -> float:
    """The value that the claim's score or lead must be above, or below."""
    for bound in (claim.above, claim.below):
        if bound is not None:
            return bound
    return round((claim.published or 0) - SLACK, 5)


def _findings(claim: Claim, studies: Studies) -> Iterator[Finding]:
    candidates = [
        sides
        for sides in product(*map(studies.in_each, claim.keys))
        if all(side.values(claim.metric) for side in sides)
        and all(side.split == (claim.split or sides[0].split) for side in sides)
        # Stand-ins of two studies have unlike budgets, so their difference would mean nothing.
        and (sides[0].study is sides[-1].study or not any(side.is_stand_in for side in sides))
    ]
    # Of two pairs with the same runs, that within one study is the simpler to cite.
    candidates.sort(key=lambda sides: sides[0].study is not sides[-1].study)
    runs = [{run for side in sides for run in side.identities} for sides in candidates]
    for index in not_repeated(runs):
        sides = candidates[index]
        first, *rival = (fmean(side.values(claim.metric)) for side in sides)
        yield Finding(sides, first - sum(rival), interval_of(claim.metric, *sides))


def _size(finding: Finding) -> tuple[bool, bool, int, int, bool]:
    return (
        not finding.is_stand_in,
        not any(map(has_few_articles, finding.sides)),
        sum(side.epochs or 0 for side in finding.sides),
        sum(side.seeds for side in finding.sides),
        finding.interval is not None,
    )


def _decide(claim: Claim, finding: Finding) -> tuple[Verdict, str]:
    if finding.is_stand_in:
        return Verdict.CANNOT_TELL, "Only a stand-in ran."
    if any(map(has_few_articles, finding.sides)):
        return Verdict.CANNOT_TELL, "There are too few articles."
    bound = bound_of(claim)
    if claim.above is None and claim.below is None and round(finding.value, 6) >= bound:
        return Verdict.HOLDS, ""
    agrees = (finding.value > bound) == (claim.below is None)
    if doubts := list(_doubts(finding, bound)):
        leaning = "agrees" if agrees else "is higher" if finding.value > bound else "falls short"
        return Verdict.CANNOT_TELL, f"Ours {leaning}, but {' and '.join(doubts)}."
    return Verdict.HOLDS if agrees else Verdict.FAILS, ""


def _doubts(finding: Finding, bound: float) -> Iterator[str]:
    """What keeps us from trusting the side of the bound on which a finding lies."""
    first, rival, interval = finding.sides[0], finding.sides[-1], finding.interval
    if finding.value <= bound:
        if first.is_cut_short:
            yield "it had fewer epochs"
        if first.seeds == 1:
            yield "it has one seed"
    elif rival.is_cut_short and (first.epochs is None or (rival.epochs or 0) < first.epochs):
        yield "its rival had fewer epochs"
    if interval is None:
        yield "there is no interval"
    elif interval.low <= bound <= interval.high:
        yield "the interval allows either answer"
    elif any(side.seeds == 1 for side in finding.sides) and (
        interval.low - SLACK <= bound <= interval.high + SLACK
    ):
        yield "the gap is one that another seed could close"
