"""Count results one at a time, and make the summary once all have been counted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields

from propspan.core.errors import UserError
from propspan.core.faults import quoted
from propspan.detector.outputs.records import ResultRecord
from propspan.detector.results import MOST_CHARACTERS, Provenance
from propspan.detector.summary import notes
from propspan.detector.summary.examples import FOR_A_GROUP, FOR_A_PERIOD, Examples
from propspan.detector.summary.grouping import UNDATED, Grouping, GroupValues
from propspan.detector.summary.ledger import Ledger
from propspan.detector.summary.rates import (
    ALL,
    ArticleGroup,
    RateTable,
    Summary,
    model_in_words,
)
from propspan.detector.words import count_words

MOST_CELLS = 200_000
"""Of groups times their periods. Memory grows with these, and not with the articles."""
MOST_CELLS_WITH_PASSAGES = 30_000
MOST_TECHNIQUES = 200


class Census:
    """What is known of the articles so far: their counts in the ledger, and the rest by group."""

    def __init__(self, grouping: Grouping, ledger: Ledger, passages: bool) -> None:
        self._grouping, self._ledger, self._passages = grouping, ledger, passages
        self._numbers: dict[GroupValues, int] = {}
        self._languages: dict[int, set[str]] = defaultdict(set)
        self._of_groups: dict[int, Examples] = defaultdict(lambda: Examples(FOR_A_GROUP))
        self._of_periods: dict[tuple[int, str], Examples] = {}
        self._first: tuple[str, ResultRecord] | None = None
        self._knows_quotations = True

    def count(self, record: ResultRecord, file: str) -> None:
        """Take in one result."""
        self._check_model(record, file)
        values, period = self._grouping.place(record, file)
        group = self._numbers.setdefault(values, len(self._numbers))
        text = " ".join([sentence["text"] for sentence in record["sentences"]])
        words = count_words(text) if record["words"] is None else record["words"]
        if not 0 <= words <= MOST_CHARACTERS:
            raise UserError(f"{file}: article {quoted(str(record['id']))} has {words} words")
        self._ledger.add(record, group, period, text, words)
        if record["language"]:
            self._languages[group].add(record["language"])
        for span in record["spans"]:
            self._knows_quotations &= span["quoted"] is not None
        if (group, period) not in self._of_periods:
            self._of_periods[group, period] = Examples(FOR_A_PERIOD)
        if self._passages:
            self._of_groups[group].offer(record, period)
            if period != UNDATED:
                self._of_periods[group, period].offer(record, period)
        self._check_limits()

    def summary(self) -> Summary:
        """Resample every group and period."""
        if self._first is None:
            raise UserError("there are no results to summarise")
        self._grouping.check()
        techniques = sorted(self._ledger.techniques)
        groups = sorted(self._groups(techniques), key=_rank)
        techniques.sort(key=lambda name: -sum(each.overall.rate(name).spans for each in groups))
        model = _model_of(self._first[1])
        languages = self._languages.values()
        knows_quotations = self._knows_quotations
        return Summary(
            self._grouping.by,
            self._grouping.period,
            tuple(techniques),
            groups,
            model,
            tuple(sorted(set().union(*languages))),
            knows_quotations,
            (
                *notes.on_languages(languages),
                *notes.on_gaps(knows_model=bool(model), knows_quotations=knows_quotations),
                *notes.on_repeats(self._ledger.repeats()),
                *notes.on_groups(groups, self._grouping),
            ),
        )

    def _groups(self, techniques: Sequence[str]) -> Iterator[ArticleGroup]:
        columns = {name: column for column, name in enumerate([ALL, *techniques])}
        periods: dict[int, dict[str, RateTable]] = defaultdict(dict)
        if self._grouping.period:
            for group, period, blocks in self._ledger.cells(techniques, by_period=True):
                excerpts = self._of_periods.pop((group, period)).surest_first()
                periods[group][period] = RateTable.of(blocks, columns, excerpts)
        values = list(self._numbers)
        for group, _, blocks in self._ledger.cells(techniques, by_period=False):
            overall = RateTable.of(blocks, columns, self._of_groups[group].surest_first())
            in_order = sorted(periods[group].items(), key=lambda item: item[0] == UNDATED)
            yield ArticleGroup(self._grouping.spelled(values[group]), overall, dict(in_order))

    def _check_model(self, record: ResultRecord, file: str) -> None:
        if record.get("quoted_left_out"):
            raise UserError(
                f"{file}: --skip-quoted left spans out of these results. Detect without it: the "
                "summary gives each rate with and without quotations"
            )
        self._first = self._first or (file, record)
        if _settings(record) != _settings(self._first[1]):
            first, this = (
                f"{name}: {quoted(str(each['id']))} is from {model_in_words(_model_of(each))}"
                for name, each in (self._first, (file, record))
            )
            raise UserError(
                f"{first}\n{this}\nrates of different models or thresholds can differ twofold, so "
                "they are not pooled. Summarise them apart, or detect again with one"
            )

    def _check_limits(self) -> None:
        most = MOST_CELLS_WITH_PASSAGES if self._passages else MOST_CELLS
        if len(self._of_periods) > most:
            remedy = ", or write a CSV" if self._passages else ""
            raise UserError(
                f"more than {most:,} groups and periods. Choose columns with fewer values or a "
                f"longer period{remedy}"
            )
        if len(self._ledger.techniques) > MOST_TECHNIQUES:
            raise UserError(f"the results name more than {MOST_TECHNIQUES} techniques")
        if ALL in self._ledger.techniques:
            raise UserError(f"a technique is named {ALL!r}, which a summary needs for their sum")


def _settings(record: ResultRecord) -> tuple[str, float] | None:
    """What results must agree in to be pooled."""
    model = record["model"]
    return (model["digest"], model["threshold"]) if model else None


def _model_of(record: ResultRecord) -> Provenance | None:
    model = record["model"]
    return Provenance(*(model[each.name] for each in fields(Provenance))) if model else None


def _rank(group: ArticleGroup) -> tuple[bool, float, GroupValues]:
    rate = 0 if group.overall.too_small else group.overall.rate().per_1000_words or 0
    return group.overall.too_small, -rate, group.values
