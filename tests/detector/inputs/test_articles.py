import csv
import io
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.core.errors import UserError
from propspan.detector.inputs.articles import ArticleReader
from propspan.detector.inputs.label_ids import label_id
from propspan.detector.inputs.records import Columns
from propspan.detector.inputs.sources import find_sources
from propspan.detector.results import MOST_CHARACTERS


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read(files, *names, **options):
    """Write the files, and give the articles as pairs, and the faults."""
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    faults = []
    sources, _ = find_sources(names or list(files), faults.append)
    articles = ArticleReader(faults.append, **options).read(sources)
    return [(article.id, article.text) for article in articles], faults


@pytest.mark.parametrize("text", ["", "\ufeffCafé 😀\r\nHe\0 lied.\r", "\u200b"])
def test_a_text_file_is_kept_exactly(text):
    assert read({"a.txt": text}) == ([("a.txt", text)], [])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_a_named_encoding(encoding):
    assert read({"a.txt": "Café".encode(encoding)}, encoding=encoding) == ([("a.txt", "Café")], [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Café au lait".encode("cp1252"), "byte 0xe9"),
        ("Plain words".encode("utf-16"), "--encoding utf-16,"),
        ("Plain words".encode("utf-16-le"), "--encoding utf-16-le"),
        (b"%PDF-1.7 ...", "a PDF file"),
        (b"PK\x03\x04...", "a Word"),
    ],
)
def test_an_unreadable_file_is_explained_and_the_next_is_read(content, cause):
    articles, [fault] = read({"bad.txt": content, "good.txt": "Fine."})
    assert articles == [("good.txt", "Fine.")]
    assert fault.startswith("bad.txt: ") and cause in fault


@pytest.mark.parametrize("name", ["huge.txt", "huge.jsonl", "huge.csv"])
def test_a_huge_file_is_refused(name):
    Path(name).write_text("words " * 1000)
    os.truncate(name, 2**30)
    articles, [fault] = read({}, name)
    assert not articles and "limit of 10,000,000 characters" in fault


def test_the_limit_holds_for_each_row():
    rows = (json.dumps({"text": "a" * (MOST_CHARACTERS + extra)}) for extra in (1, 0))
    [(id, _)], [fault] = read({"a.jsonl": "\n".join(rows)})
    assert id == "a.jsonl:2" and fault.startswith("a.jsonl:1: longer than")


def test_a_folder_is_read_in_order_each_file_once():
    names = ["b.txt", "a/z.TXT", "a/b.txt", ".hidden.txt", ".git/c.txt", "a.labels.tsv"]
    Path("in").mkdir()
    Path("in/loop").symlink_to(".")
    Path("in/gone.txt").symlink_to("nowhere")
    articles, faults = read({f"in/{name}": "x" for name in names}, "in", "in/b.txt")
    assert [id for id, _ in articles] == ["in/a/b.txt", "in/a/z.TXT", "in/b.txt"]
    assert faults == ["in/gone.txt: No such file or directory"]


def test_a_folder_without_articles_is_refused():
    with pytest.raises(UserError, match="in: holds no"):
        read({"in/photo.png": "x"}, "in")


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


def test_a_json_array_is_one_fault():
    articles, [fault] = read({"a.json": json.dumps([{"text": "a"}] * 3, indent=2)})
    assert not articles and "one object a line" in fault


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n1,"a, b; c"\n',
        '\ufeffID;Text;\r\n1;"a, b; c";\r\n;;\r\n',
        'sep=;\nPosts, May\n\ntext;id\n"a, b; c";1',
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
    found = read({"a.csv": table.getvalue()}, columns=Columns("body", "key"))
    assert found == ([("k", text)], [])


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


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("in/article12.txt", "12"),
        ("in/articles of war.txt", "articles_of_war"),
        ("a/b\tc", "a/b_c"),
    ],
)
def test_ids_in_label_files(id, expected):
    assert label_id(id) == expected
