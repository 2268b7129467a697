"""Tell which group and period an article belongs to, from the columns that `detect` passed on."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import PureWindowsPath

from propspan.core.errors import UserError
from propspan.core.faults import quoted
from propspan.detector.inputs.records import find_name
from propspan.detector.outputs.records import ResultRecord
from propspan.detector.outputs.spool import as_text
from propspan.detector.summary.periods import DATE_ORDERS, PERIODS, period_of

GroupValues = tuple[str, ...]
"""An article's value in each grouping column. A missing value is empty."""
UNDATED = ""

DERIVED: dict[str, Callable[[ResultRecord, str], str | None]] = {
    "language": lambda record, file: record["language"],
    # A Windows path may have either kind of slash.
    "folder": lambda record, file: PureWindowsPath(str(record["id"])).parent.name,
    "file": lambda record, file: file,
}
"""What every result can be grouped by, unless it has a column of its own by that name."""
MOST_NAMES = 40
"""Of the columns that a message offers."""


class Grouping:
    """Places articles one at a time, and remembers what it could not find for them."""

    def __init__(
        self, by: Sequence[str], period: str | None, date_column: str | None, order: str | None
    ) -> None:
        if period not in (None, *PERIODS):
            raise UserError(f"the period must be one of {', '.join(PERIODS)}, not {period!r}")
        if order not in (None, *DATE_ORDERS):
            raise UserError(f"the date order must be {' or '.join(DATE_ORDERS)}, not {order!r}")
        self.by = tuple(by)
        self.period = period or ("month" if date_column else None)
        self.date_column = date_column or "date"
        self.unreadable_date: str | None = None
        """One value of the date column that gave no period."""
        self._order = order
        self._found: set[str] = set()
        self._offered: set[str] = set()
        self._any_dated = False
        self._spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def place(self, record: ResultRecord, file: str) -> tuple[GroupValues, str]:
        """The article's group, in folded case, and its period. `file` held its result."""
        if len(self._offered) < MOST_NAMES:
            self._offered.update(record["fields"])
        values = tuple(
            self._folded(column, self._value(column, record, file)) for column in self.by
        )
        if self.period is None or not (date := self._value(self.date_column, record, file)):
            return values, UNDATED
        try:
            period = period_of(date, self.period, self._order)
        except UserError as error:
            raise UserError(f"{file}: article {quoted(str(record['id']))}: {error}") from None
        if period is None:
            self.unreadable_date = min(date, self.unreadable_date or date)
            return values, UNDATED
        self._any_dated = True
        return values, period

    def spelled(self, values: GroupValues) -> GroupValues:
        """A group's values as most articles spell them."""
        uses = (self._spellings[key] for key in zip(self.by, values, strict=True))
        return tuple(max(sorted(each), key=each.__getitem__) for each in uses)

    def joined_spellings(self) -> list[str]:
        """The spellings of one value that had several, if any had."""
        return min((sorted(each) for each in self._spellings.values() if len(each) > 1), default=[])

    def check(self) -> None:
        """After the last article, refuse a column that none had, or dates that none could give."""
        for column in self.by:
            self._require(column, "--by")
        if self.period and not self._any_dated:
            self._require(self.date_column, "--date-column")
            example = f", such as {quoted(self.unreadable_date)}," if self.unreadable_date else ""
            raise UserError(
                f"no value of {quoted(self.date_column)}{example} tells the {self.period}. "
                "Write dates like 2024-03-05, or name another column with --date-column"
            )

    def _folded(self, column: str, value: str) -> str:
        self._spellings[column, value.casefold()][value] += 1
        return value.casefold()

    def _value(self, column: str, record: ResultRecord, file: str) -> str:
        fields = record["fields"]
        if (name := column if column in fields else find_name(column, fields)) is not None:
            self._found.add(column)
            return plain_value(fields[name])
        if column in DERIVED and (value := plain_value(DERIVED[column](record, file))):
            self._found.add(column)
            return value
        return ""

    def _require(self, column: str, option: str) -> None:
        if column in self._found:
            return
        if self._offered:
            remedy = f"They have {', '.join(map(quoted, sorted(self._offered)[:MOST_NAMES]))}"
        else:
            remedy = (
                "They hold no columns: run `propspan detect` on a table that has them, or compare "
                "the articles' folders with --by folder, or files of results with --by file"
            )
        raise UserError(f"the results have no {quoted(column)} for {option}. {remedy}")


def plain_value(value: object) -> str:
    """A JSON value as text, so that 2024, 2024.0 and " 2024" are one group."""
    if value is None or value != value:  # NaN is how pandas marks a missing value.
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return " ".join(unicodedata.normalize("NFC", as_text(value)).split())
