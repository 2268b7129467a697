"""`summarise`, the way in from Python and from the command line."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.faults import quoted
from propspan.detector.outputs.records import ResultRecord, checked, to_record
from propspan.detector.outputs.saved import read_results
from propspan.detector.results import Detection
from propspan.detector.summary.census import Census
from propspan.detector.summary.grouping import Grouping
from propspan.detector.summary.ledger import Ledger
from propspan.detector.summary.rates import (
    FIGURE_COLUMNS,
    Summary,
)

SummaryInput = str | os.PathLike[str] | Detection


def summarise(
    results: SummaryInput | Iterable[SummaryInput],
    by: str | Sequence[str] = (),
    *,
    period: str | None = None,
    date_column: str | None = None,
    date_order: str | None = None,
    passages: bool = False,
) -> Summary:
    """Give spans per 1,000 words for each group, period and technique, with 95% intervals.

    `results` are detections, or files of JSON Lines that `propspan detect` wrote. `by` names the
    columns to group by. `period` is day, week, month, quarter or year, of the dates in
    `date_column`, and `date_order` (dmy, mdy or ymd) settles dates such as 01/02/2024. With
    `passages`, the surest spans behind each figure are kept as well, as the page needs them.

    Raises UserError for results of different models or thresholds, for a column that no result
    has, for an ambiguous date, and for a line that is no result.
    """
    grouping = Grouping([by] if isinstance(by, str) else by, period, date_column, date_order)
    taken = Counter([*grouping.by, *FIGURE_COLUMNS, *(["period"] if grouping.period else [])])
    if twice := [column for column, uses in taken.items() if uses > 1]:
        raise UserError(f"the summary would have two columns named {quoted(twice[0])}")
    try:
        with closing(Ledger()) as ledger:
            census = Census(grouping, ledger, passages)
            for file, record in _records(results):
                census.count(record, file)
            return census.summary()
    except sqlite3.OperationalError as error:
        raise UserError(f"cannot keep counts in the temporary folder (TMPDIR): {error}") from None


def _records(results: SummaryInput | Iterable[SummaryInput]) -> Iterator[tuple[str, ResultRecord]]:
    """Each result, after the name of its file."""
    for source in [results] if isinstance(results, str | os.PathLike | Detection) else results:
        if isinstance(source, Detection):
            yield "detections", to_record(source)
        else:
            for record in read_results(Path(source), _checked):
                yield os.fspath(source), record


def _checked(value: ResultRecord) -> ResultRecord:
    """Check of each sentence only what a summary uses. Checking it all doubles the time to read."""
    with suppress(TypeError, KeyError):
        sentences = value["sentences"]
        starts = {type(each["start"]) for each in sentences}
        texts = {type(each["text"]) for each in sentences}
        if isinstance(sentences, list) and starts <= {int} and texts <= {str}:
            return checked(value | {"sentences": []}) | {"sentences": sentences}
    return checked(value)
