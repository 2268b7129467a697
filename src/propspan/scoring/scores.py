"""Precision, recall and F1, and their averages over classes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from math import fsum

MEASURES = ("precision", "recall", "f1")


@dataclass(frozen=True, slots=True)
class Tally:
    """How many items each side lists, and the credit they earned: at most 1 an item."""

    predicted: int
    gold: int
    predicted_credit: float
    gold_credit: float

    @classmethod
    def pooled(cls, tallies: Collection[Tally]) -> Tally:
        """Add tallies up, as over the articles of a corpus."""
        # fsum is exact, so the order of the rows cannot change even the last digit.
        return cls(
            sum(tally.predicted for tally in tallies),
            sum(tally.gold for tally in tallies),
            fsum(tally.predicted_credit for tally in tallies),
            fsum(tally.gold_credit for tally in tallies),
        )

    @property
    def precision(self) -> float:
        """The mean credit of a predicted item."""
        return _ratio(self.predicted_credit, self.predicted)

    @property
    def recall(self) -> float:
        """The mean credit of a gold item."""
        return _ratio(self.gold_credit, self.gold)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return _ratio(2 * self.precision * self.recall, self.precision + self.recall)


@dataclass(frozen=True, slots=True)
class Scores:
    """The result of one task. `classes` is None where the task has none."""

    official: Tally
    classes: Mapping[str, Tally] | None = None
    companions: Mapping[str, Tally] = field(default_factory=dict)
    """Measures to read beside the official one. Span identification has `iou` and `char`."""

    @property
    def micro(self) -> Tally:
        """The classes pooled, or the official tally where there are none."""
        return self.official if self.classes is None else Tally.pooled(self.classes.values())

    def macro(self, measure: str) -> float:
        """The mean over the classes that occur. One absent from both sides proves nothing."""
        present = [each for each in (self.classes or {}).values() if each.predicted or each.gold]
        return _ratio(fsum(getattr(tally, measure) for tally in present), len(present))

    def as_metrics(self) -> dict[str, float]:
        """Every figure by its name, such as `f1`, `iou_f1`, `macro_recall` or `f1/Doubt`."""
        metrics = {measure: getattr(self.official, measure) for measure in MEASURES}
        for name, tally in {"micro": self.micro, **self.companions}.items():
            metrics |= {f"{name}_{measure}": getattr(tally, measure) for measure in MEASURES}
        if self.classes is not None:
            metrics |= {f"macro_{measure}": self.macro(measure) for measure in MEASURES}
            for name, tally in self.classes.items():
                metrics |= {f"{measure}/{name}": getattr(tally, measure) for measure in MEASURES}
        return metrics


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
