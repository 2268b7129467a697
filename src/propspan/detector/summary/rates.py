"""What a summary holds: groups, their periods, and a rate for each technique."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from propspan.detector.results import Provenance
from propspan.detector.summary.examples import Excerpt
from propspan.detector.summary.grouping import GroupValues
from propspan.detector.summary.intervals import Floats, rates_with_intervals

ALL = "all"
"""Stands in the place of a technique for the spans of all techniques."""
FEWEST_ARTICLES = 10
FEWEST_WORDS = 1000
TOO_SMALL = f"Too small to rank: under {FEWEST_ARTICLES} articles or {FEWEST_WORDS:,} words."
DECIMALS = 4


class Rate(NamedTuple):
    """Spans, their number in 1,000 words, and its 95% interval. Without words there is no rate."""

    spans: int
    per_1000_words: float | None
    low: float | None
    high: float | None


FIGURE_COLUMNS = (
    "technique",
    "articles",
    "words",
    *Rate._fields,
    *(f"unquoted_{name}" for name in Rate._fields),
)


@dataclass(frozen=True, slots=True, eq=False)
class RateTable:
    """The rates of one set of articles. They stay in an array, as there may be very many sets."""

    articles: int
    words: int
    excerpts: Sequence[Excerpt] = field(repr=False)
    _columns: Mapping[str, int] = field(repr=False)
    _figures: Floats = field(repr=False)

    @classmethod
    def of(
        cls, blocks: Iterable[Floats], columns: Mapping[str, int], excerpts: Sequence[Excerpt]
    ) -> Self:
        """Resample the ledger's blocks. `columns` numbers ALL and the techniques as they do."""
        articles, words, figures = rates_with_intervals(blocks)
        figures[1:] = (1000 * figures[1:]).round(DECIMALS)
        return cls(articles, words, excerpts, columns, figures)

    @property
    def too_small(self) -> bool:
        """Whether there is too little text for the rates to be ranked."""
        return self.articles < FEWEST_ARTICLES or self.words < FEWEST_WORDS

    def rate(self, technique: str = ALL, *, unquoted: bool = False) -> Rate:
        """The rate of a technique. `unquoted` leaves out the spans in quotations."""
        column = self._columns[technique] + unquoted * len(self._columns)
        spans, *rates = self._figures[:, column].tolist()
        return Rate(int(spans), *rates) if self.words else Rate(int(spans), None, None, None)


@dataclass(frozen=True, slots=True)
class ArticleGroup:
    """The articles that agree in every grouping column."""

    values: GroupValues
    overall: RateTable
    periods: Mapping[str, RateTable]
    """In the order of time. Articles without a date come last, under an empty name."""


@dataclass(frozen=True, slots=True)
class Summary:
    """Rates by group, period and technique, with what a reader must know about them."""

    by: tuple[str, ...]
    period: str | None
    techniques: tuple[str, ...]
    """Those that occur in the results, commonest first."""
    groups: Sequence[ArticleGroup] = field(repr=False)
    """From the highest rate to the lowest, and then those too small to rank, by name."""
    model: Provenance | None
    languages: tuple[str, ...]
    knows_quotations: bool
    """Whether the results say which spans are quoted."""
    notes: tuple[str, ...]

    @property
    def articles(self) -> int:
        """The number of articles in all groups."""
        return sum(group.overall.articles for group in self.groups)

    @property
    def columns(self) -> tuple[str, ...]:
        """The keys of `rows`."""
        return (*self.by, *(["period"] if self.period else []), *FIGURE_COLUMNS)

    def rows(self) -> Iterator[dict[str, str | float | None]]:
        """A row for each group, period and technique, as in the CSV and as pandas takes them."""
        columns = self.columns
        for group in self.groups:
            places = [((*group.values, name), table) for name, table in group.periods.items()]
            for place, table in places or [(group.values, group.overall)]:
                for technique in (ALL, *self.techniques):
                    unquoted = table.rate(technique, unquoted=True)
                    figures = (
                        *(technique, table.articles, table.words, *table.rate(technique)),
                        *(unquoted if self.knows_quotations else [None] * len(unquoted)),
                    )
                    yield dict(zip(columns, (*place, *figures), strict=True))

    def name_of(self, group: ArticleGroup) -> list[str]:
        """The parts of the group's name, for readers."""
        pairs = zip(self.by, group.values, strict=True)
        return [value or f"(no {column})" for column, value in pairs] or ["All articles"]

    @property
    def source(self) -> str:
        """What found the spans, as a sentence for a caption."""
        if self.model is None:
            return "Spans found by propspan, with a model and threshold that were not recorded."
        return f"Spans found by propspan with {model_in_words(self.model)}."


def model_in_words(model: Provenance | None) -> str:
    """Name the model so that two whose results must not be pooled read differently."""
    if model is None:
        return "a model that was not recorded"
    return f"the model {model.name} ({model.digest[:12]}) at threshold {model.threshold}"
