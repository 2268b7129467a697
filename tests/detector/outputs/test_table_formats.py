"""CSV, TSV, Excel and Parquet, as other programs read them."""

import csv
import io
import shutil
import subprocess
from dataclasses import replace

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook
from support.phrases import SENTENCE, detection

from propspan.core.errors import UserError
from propspan.detector.inputs.records import JsonNumber
from propspan.detector.outputs import spool, workbook
from propspan.detector.outputs.formats import TABLE_FORMATS, write
from propspan.detector.outputs.tables import COLUMNS
from propspan.detector.results import Provenance

READERS = {
    "csv": pd.read_csv,
    "tsv": lambda file: pd.read_csv(file, sep="\t"),
    "xlsx": lambda file: pd.read_excel(file, engine="calamine"),
    "parquet": pd.read_parquet,
}
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", " =1", "\tx", '=A1&"x"']
LOOKALIKES = ["007", "1-2", "1e5", "TRUE", "{=1+1}", "http://a.example", "<r>&</r>", "_x0041_"]


def written(format, *detections, rows="spans", techniques=()):
    out = io.BytesIO()
    write(format, detections, techniques, out, rows)
    out.seek(0)
    return out


def table(format, *detections, **options):
    """The rows as pandas reads them, with None for an empty cell."""
    frame = READERS[format](written(format, *detections, **options))
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def sheets(*detections, **options):
    book = CalamineWorkbook.from_filelike(written("xlsx", *detections, **options))
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names)
    return {sheet.name: sheet.to_python() for sheet in sheets}


def marked(text, id="a", /, **fields):
    """An article that is all one span."""
    return replace(detection(text, id, phrases=[("(?s).+", "Doubt", 0.5)]), fields=fields)


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_a_span_s_row_has_all_that_is_known_of_it(format):
    found = replace(
        detection('"Stop traitors!"', JsonNumber(7), threshold=0.8),
        words=2,
        language="en",
        model=Provenance("fast", "abc", 0.8, "1.0.0"),
        fields={"site": "Daily", "tone": -2.5, "tags": ["é"]},
    )
    assert [list(row.items()) for row in table(format, found)] == [
        [
            *[("id", 7), ("start", 6), ("end", 14), ("text", "traitors")],
            *[("technique", "Name_Calling,Labeling"), ("confidence", 0.9)],
            *[("technique_confidence", 0.45), ("quoted", True), ("words", 2), ("language", "en")],
            *[("model", "fast"), ("model_digest", "abc"), ("threshold", 0.8)],
            *[("propspan_version", "1.0.0"), ("site", "Daily"), ("tone", -2.5), ("tags", '["é"]')],
        ]
    ]


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_every_article_has_a_row_and_a_late_field_a_column(format, monkeypatch):
    monkeypatch.setattr(spool, "BYTES_IN_MEMORY", 1)
    page = replace(detection(f'Calm. "{SENTENCE}"', "page"), fields={"site": "A"}, converted=True)
    found = table(format, detection("Calm."), page, rows="articles", techniques=["Slogans"])
    columns = ["id", "spans", "quoted_spans", "sentences", "flagged_sentences"]
    columns += ["spans/Slogans", "spans/Repetition", "site", "extracted_text"]
    assert [[row[column] for column in columns] for row in found] == [
        ["a", 0, 0, 1, 0, 0, 0, None, None],
        ["page", 4, 4, 2, 1, 0, 1, "A", page.text],
    ]


@pytest.mark.parametrize("rows", COLUMNS)
@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_no_field_takes_the_place_of_another_column(format, rows):
    names = ["id", "Start", "input_id", "spans", "spans/Doubt", "language", "input_site"]
    [row] = table(format, marked("Oh", **{name: f"my {name}" for name in names}), rows=rows)
    assert row["id"] == "a" and row["language"] is None
    assert {column: row[column] for column in list(row)[-len(names) :]} == {
        name if name == "input_site" else f"input_{name}": f"my {name}" for name in names
    }


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_a_table_without_rows_has_its_header(format):
    assert list(READERS[format](written(format, detection("Calm.")))) == list(COLUMNS["spans"])


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_any_script_and_any_separator_come_through(format):
    texts = ["הם בוגדים\u200f!", "می\u200cخواهند", "他们是叛徒。", "😀e\u0301", 'a,"b";\tc\r\nd']
    texts.append("by \u2067محمد\u2069 and \u202bשלום!\u202c")
    found = table(format, *(marked(text, text, note=text) for text in texts))
    assert [[row["id"], row["text"], row["note"]] for row in found] == [[t] * 3 for t in texts]


@pytest.mark.parametrize("format", TABLE_FORMATS)
def test_half_an_emoji_does_not_end_the_run(format):
    [row] = table(format, marked("a\ud83d", **{"b\ud83d": "c\ud83d"}))
    assert (row["text"], row["b\ufffd"]) == ("a\ufffd", "c\ufffd")


@pytest.mark.parametrize("formula", FORMULAS)
def test_csv_holds_no_formula(formula):
    out = written("csv", marked(formula, formula, **{formula: formula, "tone": "-3.5"}))
    [row] = csv.DictReader(io.TextIOWrapper(out, "utf-8", newline=""))
    assert row["id"] == row["text"] == row[f"'{formula}"] == f"'{formula}"
    assert row["tone"] == "-3.5"


def test_parquet_gives_each_column_one_type():
    first = marked("a", whole=1, number=1, mixed=True, long=10**20)
    second = marked("a", JsonNumber(7), whole=2, number=0.5, mixed="x", long=1)
    frame = pd.read_parquet(written("parquet", first, second))
    assert frame[["id", "whole", "number", "mixed", "long"]].to_dict("list") == {
        "id": ["a", "7"],
        "whole": [1, 2],
        "number": [1, 0.5],
        "mixed": ["true", "x"],
        "long": [str(10**20), "1"],
    }


def test_a_workbook_keeps_text_and_long_ids_as_they_are():
    texts, id = [*FORMULAS, *LOOKALIKES, "a\x00\x1b"], "1234567890123456789"
    found = sheets(*(marked(text, JsonNumber(id)) for text in texts))
    assert list(found) == ["Spans", "Articles", "About"]
    assert [(row[0], row[3]) for row in found["Spans"][1:]] == [(id, text) for text in texts]


def test_rows_past_a_sheet_s_end_go_on_the_next(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_ROWS", 3)
    found = sheets(*(marked("Oh", id) for id in "abcde"), rows="articles")
    assert [[row[0] for row in found[name]] for name in list(found)[:4]] == [
        ["id", "a", "b"],
        ["id", "c", "d"],
        ["id", "e"],
        ["id", "a", "b"],
    ]


@pytest.mark.parametrize("text", ["x" * 32_768, "😀" * 16_384], ids=["letters", "emoji"])
def test_a_text_too_long_for_a_cell_goes_on_elsewhere(text):
    found = sheets(marked(text[:-1]), marked(text))
    assert found["Spans"][1][3] == text[:-1] and found["Spans"][2][3].endswith(workbook.CUT)
    parts = found["Long cells"][1:]
    assert parts[1][:4] == ["Spans", 3, "text", 2] and "".join(row[4] for row in parts) == text


def test_more_columns_than_a_sheet_has_are_refused(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_COLUMNS", len(COLUMNS["spans"]))
    with pytest.raises(UserError, match="columns; choose another format"):
        written("xlsx", marked("Oh", site="A"))


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_shows_each_cell_as_the_text_that_it_was(tmp_path):
    texts = [*FORMULAS, *LOOKALIKES, "הם בוגדים", "他们是叛徒。"]
    (tmp_path / "a.xlsx").write_bytes(written("xlsx", *map(marked, texts)).read())
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += ["--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76", "a.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)] == texts
