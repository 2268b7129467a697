import csv
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from propspan.detector.outputs.formats import FORMATS

TARIFF = "The tariff will take effect."
# The first release could flag a sentence in which it had marked nothing.
FIRST_RELEASE = {
    "id": "old.txt",
    "spans": [{"start": 0, "end": 4, "text": "Lies", "technique": "Doubt", "confidence": 0.5}],
    "sentences": [
        {"start": 0, "end": 5, "text": "Lies!", "propaganda": True, "confidence": 0.9},
        {"start": 6, "end": 34, "text": TARIFF, "propaganda": True, "confidence": 0.4},
    ],
}


@pytest.fixture
def command(command, loads):
    """The same, beside `saved.jsonl` and `old.jsonl`."""
    Path("in/article3.txt").write_bytes('\ufeffשלום 😀\r\n\r\n"Such traitors!"  好。\n'.encode())
    command("detect in -o saved.jsonl --threshold 0.5")
    Path("old.jsonl").write_text(json.dumps(FIRST_RELEASE) + "\n")
    loads.clear()
    return command


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in ("html", "xlsx")])
def test_converting_gives_what_detecting_would(command, loads, format):
    assert command(f"convert saved.jsonl --format {format} -o converted")[0] == 0
    assert loads == []
    command(f"detect in --threshold 0.5 --format {format} -o direct")
    assert Path("converted").read_bytes() == Path("direct").read_bytes()


def test_a_file_that_is_named_gz_is_gzipped_and_reads_back(command):
    assert command("convert saved.jsonl -o packed.jsonl.gz")[0] == 0
    assert gzip.decompress(Path("packed.jsonl.gz").read_bytes()) == Path("saved.jsonl").read_bytes()
    assert command("convert packed.jsonl.gz") == command("convert saved.jsonl")
    assert command("summary saved.jsonl --format csv -o rates.csv.gz")[0] == 0
    assert gzip.decompress(Path("rates.csv.gz").read_bytes()).startswith(b"technique,")
    status, _, err = command("convert saved.jsonl -o spans.xlsx.gz")
    assert status == 2 and "compressed already" in err


def test_a_released_model_s_table_has_a_column_for_each_technique_found_or_not(command):
    record = json.loads(Path("saved.jsonl").read_text().splitlines()[1])
    record["model"]["name"] = "fast"
    Path("calm.jsonl").write_text(json.dumps(record))
    table = command("convert calm.jsonl --format csv --rows articles")[1]
    [row] = csv.DictReader(table.splitlines())
    assert [count for name, count in row.items() if name.startswith("spans/")] == ["0"] * 14


def test_filters_give_what_they_would_have_at_first(command):
    options = "--format jsonl --threshold 0.8 --skip-quoted"
    converted = command(f"convert saved.jsonl {options}")
    assert converted == command(f"detect in {options}")
    assert [len(json.loads(line)["spans"]) for line in converted[1].splitlines()] == [1, 0, 0]


@pytest.mark.parametrize("format", [name for name in FORMATS if name != "slc"])
def test_results_of_the_first_release_become_any_format(command, format):
    status, _, err = command(f"convert old.jsonl saved.jsonl --format {format} -o out")
    assert (status, err) == (0, "propspan: wrote out: 5 spans in 4 articles\n")


def test_a_sentence_that_is_flagged_without_a_span_shows_in_each_view(command):
    shown = command("convert old.jsonl")[1]
    assert f"[Lies](1)! {TARIFF}\n" in shown and f"without a span: {TARIFF}\n" in shown
    assert "\r\nold.txt,1,,2,2," in command("convert old.jsonl --format csv --rows articles")[1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("gone.jsonl", "gone.jsonl: no such file"),
        ("in/article1.txt", "article1.txt:1: not a whole JSON object"),
        ("saved.jsonl --threshold 0.3", "no spans under its threshold of 0.5"),
        ("old.jsonl --skip-quoted", "does not say which spans are quoted"),
        ("old.jsonl --format slc", "does not say where they end"),
        ("saved.jsonl out.csv", "is an input"),
    ],
)
def test_what_cannot_be_done_right_is_refused(command, line, message):
    Path("out.csv").write_text("earlier")
    status, _, err = command(f"convert {line} -o out.csv")
    assert (status, Path("out.csv").read_text()) == (1, "earlier") and message in err


def test_a_line_that_was_cut_short_is_reported_and_the_rest_are_written(command):
    Path("cut.jsonl").write_bytes(Path("saved.jsonl").read_bytes()[:-9])
    status, out, err = command("convert cut.jsonl --format si")
    assert (status, out) == (1, "1\t6\t36\n") and "cut.jsonl:3: not a whole JSON" in err


@pytest.mark.parametrize(("format", "start"), [("xlsx", b"PK"), ("parquet", b"PAR1")])
def test_results_go_from_pipe_to_pipe(command, format, start):
    line = [sys.executable, "-m", "propspan", "convert", "-", "--format", format]
    assert subprocess.check_output(line, input=Path("saved.jsonl").read_bytes()).startswith(start)
