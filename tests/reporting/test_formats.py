import pytest

from propspan.reporting.formats import Estimate, Table, comma_separated, latex, markdown


@pytest.mark.parametrize(
    ("label", "written"),
    [
        ("50% ~ {x}", r"50\% \textasciitilde{} \{x\}"),
        ("[1] first", "{[}1{]} first"),
        ("*star", "{*}star"),
        ("bell\a and\n\nbreak", "bell? and break"),
        (r"\input a--b", r"\textbackslash{}input a-{}-b"),
    ],
)
def test_a_label_stays_text_in_latex(label, written):
    lines = latex(Table(label, [{label: label, "F1": Estimate(0.5, 0.1)}], [])).splitlines()
    assert rf"{written} & F1 \\" in lines
    assert rf"{written} & 0.500 $\pm$ 0.100 \\" in lines
    assert rf"\caption{{{written}.}}" in lines


def test_a_title_stays_text_in_markdown():
    assert markdown(Table("On <b>\nmine", [], [])).startswith("# On \\<b\\> mine\n")


def test_csv_has_a_column_for_each_figure_that_any_row_has():
    rows = [
        {"Name": "=1+1", "A": Estimate(0.5, 0.1, 0.6), "B": Estimate(None, absence="not run")},
        {"Name": "b", "A": Estimate(0.25), "B": Estimate(0.1, None, 0.2)},
    ]
    assert comma_separated(Table("", rows, [])).splitlines() == [
        "Name,A,A SD,A published,B,B SD,B published",
        "'=1+1,0.5,0.1,0.6,,,",
        "b,0.25,,,0.1,,0.2",
    ]
