"""Tell which period a date lies in, however it is written.

A value can have several readings: 01/02/2024 has two, and "March 2024" one for each of its days.
It belongs to a period only if all its readings do, so nothing is ever guessed. The day is taken as
written, whatever the time zone.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

from dateutil import parser

from propspan.core.errors import UserError
from propspan.core.faults import quoted

PERIODS: dict[str, Callable[[date], str]] = {
    "day": date.isoformat,
    "week": lambda day: "{}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: f"{day.year}-{day.month:02}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: str(day.year),
}
"""The name of the period that a day is in. Names sort in the order of time."""
DATE_ORDERS = ("dmy", "mdy", "ymd")

YEARS = range(1600, 2200)
"""Other years are placeholders, such as 0001-01-01, or slips."""
LONGEST_DATE = 100
TIME_OF_DAY = re.compile(
    r"""(?:T|\bat\s+|(?<![\d:]))
    (?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[ap]\.?m\b\.?)? | \d\d?\s*[ap]\.?m\b\.?)
    (?:\s*(?:Z|UTC?|[A-Z]{1,3}T)\b)? (?:\s*[-+]\d\d:?(?:\d\d)?)? (?:\s*\([^)]*\))?""",
    re.VERBOSE | re.IGNORECASE,
)
PADDING = re.compile(r"^(?:first |last )?(?:published|posted|updated):?|\bthe\b", re.IGNORECASE)
# Perhaps after a weekday, and before anything but a second year.
THREE_NUMBERS = re.compile(r"\D*(\d{1,4})([-/. ]+)(\d\d?)\2(\d{1,4})(?!\d)(?!.*\d{4}[-/.])")
EAST_ASIAN_MARKS = str.maketrans("年月日년월일", "-- -- ")
UNIX_EPOCH, SPREADSHEET_EPOCH = date(1970, 1, 1), date(1899, 12, 30)
COUNTS_OF_TIME = (
    (re.compile(r"\d{5}(?:[.,]\d+)?"), SPREADSHEET_EPOCH, timedelta(days=1)),
    (re.compile(r"1?\d{9}(?:[.,]\d+)?"), UNIX_EPOCH, timedelta(seconds=1)),
    (re.compile(r"(?!19|20)1?\d{12}"), UNIX_EPOCH, timedelta(milliseconds=1)),
)
# What dateutil puts in the place of a part that the text lacks. The two differ in every part.
EARLY_FILLER, LATE_FILLER = datetime(2000, 1, 1), datetime(2004, 12, 28)


def period_of(text: str, period: str, order: str | None = None) -> str | None:
    """The name of the period, or None if the text is no date or too vague for such a period.

    Raises UserError if the period depends on an order of day and month that was not given, or if
    the date contradicts the given one.
    """
    if len(text) > LONGEST_DATE:
        return None
    # Without their times, the dates of many articles are few enough to remember.
    day = PADDING.sub("", TIME_OF_DAY.sub(" ", text)).translate(EAST_ASIAN_MARKS).strip(" ,|-")
    return _period_of_day(day, period, order)


def periods_between(first: str, last: str, period: str) -> list[str]:
    """The name of every period from the first to the last, those without articles too."""
    start, end = date(int(first[:4]) - 1, 12, 25), date(int(last[:4]) + 1, 1, 7)
    names = {PERIODS[period](start + timedelta(days)) for days in range((end - start).days)}
    return sorted(name for name in names if first <= name <= last)


@lru_cache(maxsize=2**15)
def _period_of_day(text: str, period: str, order: str | None) -> str | None:
    name_of = PERIODS[period]
    numbers = THREE_NUMBERS.match(text)
    if numbers is None:
        days = _other_readings(text)
    else:
        readings = _readings_by_order(numbers.group(1, 3, 4))
        # A year of four digits in front settles the order, whatever the other dates' is.
        if order and readings and len(numbers[1]) < 4:
            if order not in readings:
                raise UserError(
                    f"the date {quoted(text)} is not in the order {order}. If the dates mix "
                    "orders, write them as year-month-day"
                )
            readings = {order: readings[order]}
        days = list(readings.values())
        if len(set(map(name_of, days))) > 1:
            choices = (f"{day.day} {day:%B %Y} (--date-order {o})" for o, day in readings.items())
            raise UserError(f"the date {quoted(text)} is ambiguous: {' or '.join(choices)}")
    names = {name_of(day) if day.year in YEARS else None for day in days}
    return names.pop() if len(names) == 1 else None


def _readings_by_order(numbers: tuple[str, ...]) -> dict[str, date]:
    """The day that three numbers name in each order in which they name one."""
    readings = {}
    for order in DATE_ORDERS:
        year = "Y" if len(numbers[order.index("y")]) == 4 else "y"
        pattern = " ".join(f"%{part}" for part in order.replace("y", year))
        with suppress(ValueError):
            readings[order] = datetime.strptime(" ".join(numbers), pattern).date()
    return readings


def _other_readings(text: str) -> list[date]:
    """The first and last day that a date in words, or a single number, could mean."""
    for pattern, epoch, unit in COUNTS_OF_TIME:
        if pattern.fullmatch(text):
            return [epoch + unit * int(re.split("[.,]", text)[0])]
    if re.match(r"\d{6}(?!\d)", text):
        return []  # dateutil would choose between 202403 as a month and 20/24/03 as a day.
    with suppress(ValueError):
        return [datetime.fromisoformat(text).date()]
    with suppress(ValueError, ArithmeticError):
        # dateutil guesses the order of day and month too, so it is made to guess both ways.
        dayfirst = not text[:4].isdigit()
        first = parser.parse(text, default=EARLY_FILLER, ignoretz=True)
        last = parser.parse(text, default=LATE_FILLER, ignoretz=True, dayfirst=dayfirst)
        return [first.date(), last.date()]
    return []
