import csv
import io
import json
import sys
from datetime import date
from decimal import Decimal

import pyarrow
import pyarrow.parquet
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from support.input_files import articles_in, only_article, only_fault, read

from propspan.detector.inputs.records import Columns, JsonNumber, distinct_names

TRAITORS, VOTE = "These spineless traitors lied again.", "The vote is on Friday."


def test_json_lines_go_on_after_bad_rows():
    lines = [
        b'\xef\xbb\xbf{"id": 7, "text": "a\\r\\nb"}\r',
        b"",
        b'{"text": "cut',
        b'{"body": "x"}',
        b'{"text": null}',
        b'{"text": 5}',
        b'"bare"',
        b'{"text": "caf\xe9"}',
        b'{"Text": "half \\ud83d"}',
    ]
    articles, faults = read({"a.jsonl": b"\n".join(lines)})
    assert articles == [("7", "a\r\nb"), ("a.jsonl:9", "half \ud83d")]
    causes = ["not valid JSON", "--text-column", "null", "not a string", "not a JSON obj", "0xe9"]
    for line, (fault, cause) in enumerate(zip(faults, causes, strict=True), start=3):
        assert fault.startswith(f"a.jsonl:{line}: ") and cause in fault


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n1,"a, b; c"\n',
        '\ufeffID;Text;\r\n1;"a, b; c";\r\n;;\r\n',
        'sep=;\nPosts, May\n\ntext;id\n"a, b; c";1',
        'id, text\n1, "a, b; c"\n',
        "id\ttext\r1\ta, b; c\r",
    ],
)
def test_csv_as_spreadsheets_save_it(table):
    assert read({"a.csv": table}) == ([("1", "a, b; c")], [])


def test_a_lone_column_keeps_its_commas_and_may_be_long():
    text = "a, b " * 50_000
    assert read({"a.csv": f"text\n{text}\n"}) == ([("a.csv:2", text)], [])


@given(st.text(st.sampled_from('a ,;"\r\n\t😀')), st.sampled_from(",;\t"))
def test_csv_cells_come_back_exactly(text, delimiter):
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("key", "body"), ("k", text)])
    articles, faults = read({"a.csv": table.getvalue()}, columns=Columns("body", "key"))
    could_be_two_rows = delimiter == "\t" and "\t" in text and {"\r", "\n"} & set(text)
    assert articles == [("k", text)] or (could_be_two_rows and "plain-tsv" in faults[0])


def test_csv_goes_on_after_bad_rows():
    articles, faults = read({"a.csv": b'id,text\n1,a,b\n2\n3,\xe9\n4,"a"b\n5,fine\n6,"open\n7,x\n'})
    assert articles == [("5", "fine")]
    assert [fault.split(":")[1] for fault in faults] == ["2", "3", "4", "5", "7"]
    assert "lines 7 to 8" in faults[-1]


@pytest.mark.parametrize(
    ("header", "columns", "cause"),
    [
        ("id,body", Columns(), "among 'id,body'; name the column with --text-column"),
        ("id,text", Columns(id="url"), "--id-column"),
        ("text,text", Columns(), "more than one column"),
    ],
)
def test_a_header_that_does_not_fit(header, columns, cause):
    articles, [fault] = read({"a.csv": f"{header}\n1,x\n"}, columns=columns)
    assert not articles and cause in fault


def test_a_row_of_data_with_the_word_text_is_no_header():
    assert "--text-column" in only_fault("a.csv", "id,kind,body\n1,text,One.\n2,photo,Two.\n")


@pytest.mark.parametrize(
    "name", ["json-array.json", "pandas.json", "pandas.csv.gz", "pandas.xlsx", "pandas.parquet"]
)
def test_each_kind_of_table(name):
    assert read({name: None}) == ([("1", TRAITORS), ("2", VOTE)], [])


@pytest.mark.parametrize("name", ["pandas.xlsx", "pandas.parquet"])
def test_other_columns_keep_their_types_and_dates_are_iso(name):
    (first, second), _ = articles_in({name: None})
    assert second.fields == {"outlet": None, "date": "2024-03-06T09:30:00", "shares": None}
    assert (first.fields["outlet"], first.fields["shares"]) == ("Courier", 1.5)
    assert isinstance(first.id, JsonNumber) and not first.converted


def test_json_fields_are_plain_values_and_an_id_keeps_its_spelling():
    row = '{"id": 1.50, "text": "", "n": 2, "tags": [0.5, NaN, {"a": 1e999}], "ok": true}'
    article = only_article("a.jsonl", row)
    assert article.id == "1.50"
    assert json.dumps(article.fields) == '{"n": 2, "tags": [0.5, null, {"a": "1e999"}], "ok": true}'


@pytest.mark.parametrize(
    "content",
    [
        '\ufeff\r\n[{"text": "a"}, {"text": "b"}]',
        '{\n "text": "a"\n}\n{\n "text": "b"\n}\n',
        '[{"text": "a"}]\n[{"text": "b"}]',
    ],
)
def test_json_that_spans_lines_is_numbered_by_position(content):
    assert read({"a.json": content}) == ([("a.json:1", "a"), ("a.json:2", "b")], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"text": "a"},\n{"text": ', "not valid JSON (Expecting value: line 2"),
        ('{"text": {"0": "a"}}', 'orient="records"'),
        ('{"articles": [{"text": "a"}]}', "the list under 'articles'"),
        ('{"text": "a", "text": "b"}', "the key 'text' is there twice"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_json_of_another_shape_is_explained(content, cause):
    assert cause in only_fault("a.json", content)


def test_no_cell_is_lost_under_a_blank_or_repeated_heading():
    article = only_article("a.csv", ",text,note ,note,\n0,x,a,b,\n")
    assert article.fields == {"column 1": "0", "note": "a", "note (2)": "b"}


@given(st.lists(st.sampled_from(["", "a", "a (2)", "column 1", "column 2"])))
def test_every_column_gets_a_name_of_its_own(names):
    assert len(set(distinct_names(names))) == len(names)


def test_rows_that_a_quotation_mark_would_swallow():
    articles, [fault] = read({"quote.tsv": None})
    assert articles == [("4", "Last.")]
    assert fault.startswith("quote.tsv:2: double quotes make one row of 3 lines")
    articles, faults = read({"quote.tsv": None}, format="plain-tsv")
    assert [text for _, text in articles] == ['"They lie', "Plain.", 'all of them"', "Last."]
    assert not faults


def test_a_quoted_cell_between_tabs_may_have_paragraphs():
    assert only_article("a.tsv", 'id\ttext\n1\t"One.\n\nTwo."\n').text == "One.\n\nTwo."


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"])
def test_every_sheet_is_read_with_the_values_of_its_formulas(name):
    (first, third, last), faults = articles_in({name: None})
    assert (first.text, last.text, last.id) == (TRAITORS, VOTE, f"{name}:April:2")
    assert first.fields == {"date": "2024-03-05", "note": "a", "note (2)": "b", "sheet": "March"}
    assert third.fields["note"] == "#DIV/0!"
    assert faults == [f"{name}:March:5: `text` is #DIV/0!"]


def test_formulas_without_values_are_reported():
    _, faults = read({"uncalculated.xlsx": None})
    assert "formulas were never calculated" in faults[0]
    assert faults[1] == "uncalculated.xlsx:March:4: `text` is empty"


def test_a_sheet_without_articles_is_reported_unless_another_is_chosen():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as workbook:
        workbook.add_worksheet("Notes").write("A1", "Collected in May")
        workbook.add_worksheet("Posts").write_column("C4", ["text", VOTE, 1984])
    files = {"a.xlsx": content.getvalue()}
    articles, [fault] = read(files)
    assert articles == [("a.xlsx:Posts:5", VOTE), ("a.xlsx:Posts:6", "1984")]
    assert fault.startswith("a.xlsx:Notes: no 'text' among") and fault.endswith("--sheet")
    assert read(files, columns=Columns(sheet="posts")) == (articles, [])
    assert read(files, columns=Columns(sheet="x"))[1] == [
        "a.xlsx: no sheet 'x' among 'Notes, Posts'"
    ]


def test_parquet_types_become_json_values_and_a_null_text_is_reported():
    columns = {"text": [None, "a"], "day": [date(2024, 3, 5)] * 2, "sum": [[Decimal("1.10")]] * 2}
    pyarrow.parquet.write_table(pyarrow.table(columns), "a.parquet")
    [article], faults = articles_in({}, "a.parquet")
    assert (article.id, article.fields) == ("a.parquet:2", {"day": "2024-03-05", "sum": ["1.10"]})
    assert faults == ["a.parquet:1: `text` is null"]


def test_parquet_without_its_library_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    assert "`parquet` extra" in only_fault("pandas.parquet")
