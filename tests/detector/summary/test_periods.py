import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan import UserError
from propspan.detector.summary.periods import PERIODS, period_of, periods_between


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-15", "2024/3/15", "2024.03.15", "20240315", "2024年3月15日", "2024-W11-5"),
        *("15/03/2024", "3/15/2024", "3/15/24", "15.3.2024", "15. 3. 2024", "15-03-2024"),
        *("15 March 2024", "March 15, 2024", "Mar. 15th, 2024", "15-Mar-24", "15MAR2024"),
        *("Friday, the 15th of March 2024", "Fri 15/03/2024", "Published: March 15, 2024"),
        *("2024-03-15T23:59:59.123-08:00", "2024-03-15 00:00:00", "2024-03-15T00:10:00Z"),
        *("Fri, 15 Mar 2024 23:10:00 +0000 (UTC)", "Fri Mar 15 10:10:10 +0000 2024"),
        *("March 15, 2024 at 3:04 p.m. ET", "3/15/2024 11:00 PM", "9am, 15 March 2024"),
        *("20240315T101500Z", "20240315101500", "15.03.2024 10.30 Uhr", "2024-03-15 10:00:00+01"),
        *("45366", "45366.75", "1710500000", "1710500000000"),
    ],
)
def test_a_day_as_people_and_programs_write_it(text):
    assert period_of(text, "day") == "2024-03-15"


@pytest.mark.parametrize(
    "text",
    [
        *("n/a", "unknown", "-", "0", "12", "yesterday", "Tuesday", "10:30", "March 15", "3/15"),
        *("2024-02-30", "31/31/2024", "0001-01-01", "9999-12-31", "5 mars 2024", "202403"),
        *("9" * 30, "1" * 5000, "2024-03-15 to 2024-06-01", "10h30 01/02/2024"),
    ],
)
def test_what_is_no_date_gets_no_period(text):
    assert period_of(text, "month") is None


def test_a_vague_date_serves_only_periods_that_hold_it_whole():
    assert [period_of("March 2024", period) for period in PERIODS] == [
        *(None, None, "2024-03", "2024-Q1", "2024")
    ]
    assert [period_of("2024", period) for period in PERIODS] == [None] * 4 + ["2024"]


def test_an_ambiguous_date_is_a_message_with_each_reading():
    with pytest.raises(UserError, match=r"1 February 2024 \(--date-order dmy\) or 2 January"):
        period_of("01/02/2024", "month")
    with pytest.raises(UserError, match=r"23 July 2017 .* or 17 July 2023"):
        period_of("23/07/17", "year")


def test_the_order_matters_only_where_it_changes_the_period():
    assert period_of("01/02/2024", "quarter") == "2024-Q1"
    assert period_of("02/02/2024", "day") == "2024-02-02"


def test_a_given_order_settles_dates_and_must_fit_them():
    assert period_of("01/02/2024", "month", "dmy") == "2024-02"
    assert period_of("01/02/2024", "month", "mdy") == "2024-01"
    assert period_of("2024-01-02", "month", "dmy") == "2024-01"
    with pytest.raises(UserError, match="not in the order dmy"):
        period_of("7/23/2017", "month", "dmy")


def test_weeks_are_iso_weeks_across_a_new_year():
    assert period_of("2021-01-03", "week") == "2020-W53"
    assert periods_between("2020-W52", "2021-W01", "week") == ["2020-W52", "2020-W53", "2021-W01"]


@given(st.text("0123456789/-.: TZ+Marchpm", max_size=24), st.sampled_from(list(PERIODS)))
def test_any_text_gives_a_period_of_the_calendar_or_none_or_a_message(text, period):
    try:
        name = period_of(text, period)
    except UserError as error:
        assert "ambiguous" in str(error)
    else:
        assert name is None or periods_between(name, name, period) == [name]
