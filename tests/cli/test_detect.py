import csv
import io
import json
import os
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import pytest
from support.phrases import PhraseDetector, detection

from propspan.core.errors import UserError
from propspan.detector.outputs.formats import SUFFIXES


def ids(json_lines):
    return [json.loads(line)["id"] for line in json_lines.splitlines()]


def test_options_reach_the_detector(command, loads):
    options = "--model fast --encoder base --device cpu --precision int8"
    status, out, err = command(f"detect in {options} --threshold 0.8")
    assert (status, err, loads) == (0, "", [("fast", "base", "cpu", "int8")])
    assert "These [traitors](1) ruin our great nation." in out


@pytest.mark.parametrize(
    ("line", "piped", "id"),
    [
        ("", "é\r\ntraitors", "stdin"),
        ("- --input-format jsonl", '{"id":5,"text":"é\\r\\ntraitors"}', 5),
    ],
)
def test_standard_input(command, monkeypatch, line, piped, id):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode()), "ascii"))
    found = json.loads(command(f"detect --format jsonl {line}")[1])
    assert (found["id"], found["spans"][0]["start"]) == (id, 3)


def test_data_is_utf8_whatever_the_locale(command, monkeypatch):
    Path("é.txt").write_text("traitors")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    command("detect é.txt --format csv")
    assert "é.txt,0,8".encode() in sys.stdout.buffer.getvalue()


def test_one_bad_file_leaves_the_rest_and_a_failing_status(command):
    Path("in/a.pdf").write_bytes(b"%PDF-1.4")
    Path("in/photo.png").touch()
    status, out, err = command("detect in --format jsonl")
    assert (status, ids(out)) == (1, ["in/article1.txt", "in/article2.txt"])
    assert "in/a.pdf: a PDF file" in err and "1 file of other kinds, such as in/photo.png" in err


@pytest.mark.parametrize(
    ("line", "expected", "message"),
    [
        ("in gone.txt", 1, "gone.txt: no such file"),
        ("in --threshold 60", 2, "from 0 to 1"),
        ("in --threshold nan", 2, "from 0 to 1"),
        ("in --encoding hex", 2, "no text encoding"),
        ("in -o out.docx", 2, "add --format"),
        ("in --rows articles", 2, "--rows is for tables"),
        ("in -o gone/out.csv", 1, "cannot write in gone"),
        ("in -o in --format csv", 1, "Is a directory"),
        ("in -o in/article2.txt", 1, "is an input"),
        ("in/article2.txt -o in/../in/article2.txt", 1, "is an input"),
        ("in --input-format csv -o out.csv", 1, "no article could be read"),
    ],
)
def test_mistakes_are_caught_before_the_model_loads(command, loads, line, expected, message):
    status, out, err = command(f"detect {line}")
    assert (status, out, loads) == (expected, "", []) and message in err
    assert list(Path().iterdir()) == [Path("in")]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_results_in_the_input_folder_are_not_read(command, suffix):
    for _ in range(2):
        message = f"propspan: wrote in/out{suffix}: 4 spans in 2 articles\n"
        assert command(f"detect in -o in/out{suffix}") == (0, "", message)
    status, out, err = command("detect in --format jsonl")
    assert (status, len(ids(out))) == (0, 2) and f"such as in/out{suffix}" in err


def test_a_table_s_other_columns_reach_the_results(command):
    Path("in/posts.tsv").write_text("id\tbody\tstart\ttone\np1\tSuch traitors\tMay\t-2\n")
    status, out, _ = command("detect in --text-column body --format csv --threshold 0.8")
    row = list(csv.DictReader(io.StringIO(out)))[-1]
    found = [row[name] for name in ("id", "start", "input_start", "tone")]
    assert (status, found) == (0, ["p1", "5", "May", "-2"])


def test_one_sheet_can_be_chosen(command):
    with pd.ExcelWriter("book.xlsx", engine="xlsxwriter") as book:
        for name in "May", "June":
            pd.DataFrame({"id": [name], "text": ["Calm."]}).to_excel(book, sheet_name=name)
    assert ids(command("detect book.xlsx --sheet June --format jsonl")[1]) == ["June"]


@pytest.mark.parametrize(("option", "start"), [("", 5), ("--keep-markup", 7)])
def test_offsets_count_markup_only_if_it_is_kept(command, option, start):
    Path("a.md").write_text("Such **traitors**")
    found = json.loads(command(f"detect a.md --format jsonl {option}")[1])
    assert (found["spans"][0]["start"], "text" in found) == (start, not option)


def test_results_of_another_format_are_passed_over_and_articles_are_not(command):
    Path("in/posts.jsonl").write_text('{"id": 1, "text": "a", "spans": [], "sentences": []}\n')
    command("detect in -o in/out.csv")
    status, out, err = command("detect in --format jsonl")
    assert (status, ids(out)[2:]) == (0, [1]) and "such as in/out.csv" in err
    assert "is an input" in command("detect in -o in/posts.jsonl")[2]


def test_a_failed_run_keeps_the_earlier_report(command, monkeypatch):
    def fail_halfway(*_, **__):
        yield detection("traitors")
        raise UserError("out of memory")

    monkeypatch.setattr(PhraseDetector, "detect_all", fail_halfway)
    Path("report.html").write_text("earlier")
    assert command("detect in -o report.html")[0] == 1
    assert Path("report.html").read_text() == "earlier"
    assert sorted(Path().iterdir()) == [Path("in"), Path("report.html")]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("name", ["out.jsonl", "out.xlsx"])
def test_a_stop_signal_leaves_no_partial_file(command, monkeypatch, stop, name):
    def stopped_halfway(*_, **__):
        yield detection("traitors")
        assert len(list(Path().glob(".*.part"))) == 1
        assert callable(signal.getsignal(stop))
        os.kill(os.getpid(), stop)
        yield detection("traitors")

    monkeypatch.setattr(PhraseDetector, "detect_all", stopped_halfway)
    before = signal.signal(stop, signal.SIG_DFL)
    assert command(f"detect in -o {name}")[0] == 128 + stop
    assert signal.signal(stop, before) is signal.SIG_DFL
    assert list(Path().iterdir()) == [Path("in")]


def test_a_read_only_file_is_not_replaced(command, loads):
    Path("out.csv").write_text("kept")
    Path("out.csv").chmod(0o444)
    status, _, err = command("detect in -o out.csv")
    assert (status, loads, Path("out.csv").read_text()) == (1, [], "kept") and "read-only" in err


def test_a_screen_gets_no_binary_format(command, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    status, out, err = command("detect in --format xlsx")
    assert (status, out) == (2, "") and "add -o" in err


def test_skipping_quoted_spans_unflags_their_sentences(command):
    Path("a.txt").write_text('He said: "They are traitors."\n\nHe is one of the traitors.')
    found = json.loads(command("detect a.txt --format jsonl --threshold 0.8 --skip-quoted")[1])
    assert [span["start"] for span in found["spans"]] == [48]
    assert [sentence["propaganda"] for sentence in found["sentences"]] == [False, True]


def test_an_article_in_another_language_is_reported_and_left_out(command):
    Path("in/a.txt").write_text("Diese Verräter!", encoding="utf-8")
    status, out, err = command("detect in --format jsonl")
    assert (status, ids(out)) == (1, ["in/article1.txt", "in/article2.txt"])
    assert "in/a.txt: the text is in German" in err and "leave out 1 input" in err
    status, out, _ = command("detect in --format jsonl --language en")
    assert (status, len(ids(out))) == (0, 3)


def test_an_earlier_report_stays_if_every_article_is_turned_away(command):
    Path("a.txt").write_text("Diese Verräter!", encoding="utf-8")
    Path("out.csv").write_text("earlier")
    assert (command("detect a.txt -o out.csv")[0], Path("out.csv").read_text()) == (1, "earlier")


def test_the_version(command):
    assert command("--version") == (0, f"propspan {version('propspan')}\n", "")


@pytest.mark.parametrize(
    ("task", "gold", "precision"),
    [
        ("si", "1 6 21", 0.5),
        ("flc", "1 Repetition 6 14", 0.25),
        ("slc", "1 1 propaganda\n1 2 non-propaganda\n1 3 propaganda\n2 1 propaganda", 1),
    ],
)
def test_semeval_rows_can_be_scored(command, task, gold, precision):
    Path("gold").write_text(gold)
    command(f"detect in -o mine.{task}")
    assert json.loads(command(f"score {task} mine.{task} gold --json")[1])["precision"] == precision


def test_two_articles_never_share_rows(command):
    Path("article1.txt").write_text("traitors")
    status, out, err = command("detect in article1.txt --format si")
    assert (status, out) == (1, "1\t6\t36\n") and "has the id 1 too" in err


def test_the_command_starts_without_the_slow_libraries():
    code = "import sys, propspan.cli.main as main; main._parser(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    slow = {"torch", "numpy", "pydantic", "transformers", "tqdm", "pyarrow", "xlsxwriter"}
    assert not slow & set(modules)
