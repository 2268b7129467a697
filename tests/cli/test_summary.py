import csv
import subprocess
import sys
from pathlib import Path

import pytest
from support import PROJECT
from support.summaries import marked, newspapers, result, save


@pytest.fixture
def found(command):
    return save(Path("found.jsonl"), newspapers())


def rows_of(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_the_manual_s_commands_on_the_invented_outlets(command):
    Path("news.csv").write_bytes((PROJECT / "sample/outlets/news.csv").read_bytes())
    assert command("detect news.csv -o found.jsonl")[0] == 0
    assert command("summary found.jsonl --by outlet -o outlets.html")[0] == 0
    assert "The Osk Clarion" in Path("outlets.html").read_text("utf-8")
    line = "summary found.jsonl --by outlet --period month --date-column published -o rates.csv"
    assert command(line) == (0, "", "propspan: wrote rates.csv: 39 articles in 4 groups\n")
    rows = [row for row in rows_of("rates.csv") if row["technique"] == "all"]
    assert len(rows) == 15
    assert sum(int(row["articles"]) for row in rows) == 39


def test_the_csv_s_columns(command, found):
    command("summary found.jsonl --by outlet --period month --date-column published -o rates.csv")
    header, first, *_ = Path("rates.csv").read_text("utf-8-sig").splitlines()
    assert header == (
        "outlet,period,technique,articles,words,spans,per_1000_words,low,high,"
        "unquoted_spans,unquoted_per_1000_words,unquoted_low,unquoted_high"
    )
    assert first.startswith("Bugle,2024-01,all,4,400,12,30.0,")


@pytest.mark.parametrize(
    "line", ["found.jsonl --by outlet --by language", "--by outlet language found.jsonl"]
)
def test_several_columns_before_or_after_the_results(command, found, line):
    assert "\nBugle,en,all,12," in command(f"summary {line} --format csv")[1]


def test_the_table_on_the_screen(command, found):
    status, out, err = command("summary found.jsonl --by outlet")
    assert (status, err) == (0, "")
    header, *ranked = out.splitlines()[2:6]
    assert [line.split()[:5] for line in ranked] == [
        ["Bugle", "12", "1,200", "36", "30.00"],
        ["Ledger", "12", "1,200", "24", "20.00"],
        ["Leaflet", "*", "1", "100", "5"],
    ]
    assert {len(line) for line in ranked} == {len(header)}
    assert "  Loaded language" in out
    assert "* Too small to rank" in out
    assert "All articles" in command("summary found.jsonl")[1]


def test_users_text_stays_text(command):
    save(Path("odd.jsonl"), [result(1, marked(technique="@x"), outlet="=1+1\x1b[2J\ud800")])
    command("summary odd.jsonl --by outlet -o odd.csv")
    row = rows_of("odd.csv")[1]
    assert (row["outlet"], row["technique"]) == ("'=1+1�[2J�", "'@x")
    assert "\x1b" not in command("summary odd.jsonl --by outlet")[1]


def test_notes_go_to_standard_error(command, found):
    status, _, err = command("summary found.jsonl found.jsonl")
    assert status == 0
    assert "Left out 25 repeated articles" in err


def test_an_ambiguous_date_names_its_article_and_leaves_the_last_summary(command):
    save(Path("dated.jsonl"), [result(7, date="01/02/2024")])
    Path("rates.csv").write_text("earlier")
    status, _, err = command("summary dated.jsonl --period month -o rates.csv")
    assert (status, Path("rates.csv").read_text()) == (1, "earlier")
    assert "dated.jsonl: article '7': the date '01/02/2024' is ambiguous" in err
    command("summary dated.jsonl --period month --date-order dmy -o rates.csv")
    assert rows_of("rates.csv")[0]["period"] == "2024-02"


def test_results_that_were_cut_short_give_no_summary(command, found):
    found.write_bytes(found.read_bytes()[:-50])
    status, out, err = command("summary found.jsonl")
    assert (status, out) == (1, "")
    assert "found.jsonl:25" in err


def test_the_results_are_never_replaced(command, found):
    before = found.read_bytes()
    assert command("summary found.jsonl -o found.jsonl")[0] == 2
    assert command("summary found.jsonl --format csv -o ./found.jsonl")[0] == 1
    assert found.read_bytes() == before


def test_it_needs_no_heavy_library(found):
    script = (
        "import sys; from propspan.cli.main import main;"
        "assert main(['summary', 'found.jsonl', '-o', 'page.html']) == 0;"
        "print({'torch', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
