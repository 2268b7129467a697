import gzip
import json
import os
import sys
import zipfile
from pathlib import Path

import pytest
from support.input_files import FILES, articles_in, only_fault, read, write_files

from propspan.core.errors import UserError
from propspan.detector.inputs import binary
from propspan.detector.inputs.finding import find_inputs
from propspan.detector.inputs.label_ids import label_id
from propspan.detector.outputs.formats import FORMATS, write
from propspan.detector.results import MOST_CHARACTERS, DetectedSentence, DetectedSpan, Detection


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


@pytest.mark.parametrize(
    "name",
    [
        "chromium.html",
        "chromium.pdf",
        "libreoffice.docx",
        "subs.srt",
        "pandas.json",
        "pandas.xlsx",
        "pandas.parquet",
    ],
)
def test_any_format_may_be_gzipped(name):
    plain, _ = articles_in({name: None})
    packed, faults = articles_in(
        {f"in/{name}.gz": gzip.compress((FILES / name).read_bytes())}, "in"
    )
    assert plain and not faults
    assert [(a.text, a.fields) for a in packed] == [(a.text, a.fields) for a in plain]


def test_a_gzip_file_that_is_cut_short_keeps_its_first_rows():
    rows = "".join(f'{{"text": "Row {number}."}}\n' for number in range(20_000))
    articles, faults = read({"a.jsonl.gz": gzip.compress(rows.encode())[:-2000]})
    assert articles[0] == ("a.jsonl.gz:1", "Row 0.")
    assert faults == ["a.jsonl.gz: the gzip file is damaged or cut short"]


@pytest.mark.parametrize(
    ("name", "limit"), [("a.txt.gz", "10,000,000 characters"), ("a.html.gz", "50 MB")]
)
def test_a_gzip_file_is_not_unpacked_past_the_limit(name, limit):
    ten_gigabytes = gzip.compress(b"words " * 2**20) * 1600
    assert f"limit of {limit}" in only_fault(name, ten_gigabytes)


@pytest.mark.parametrize("name", ["libreoffice.docx", "pandas.xlsx"])
def test_an_office_file_is_not_unpacked_past_the_limit(name, monkeypatch):
    monkeypatch.setattr(binary, "MOST_BYTES", 2 * binary.MEGABYTE)
    write_files({name: None})
    with zipfile.ZipFile(name, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filling", bytes(2 * binary.MEGABYTE))
    assert read({}, name) == (
        [],
        [f"{name}: holds or unpacks to more than the limit of 2 MB; split it"],
    )


@pytest.mark.parametrize(
    "name", ["chromium.pdf", "libreoffice.docx", "pandas.xlsx", "pandas.parquet"]
)
def test_a_download_that_broke_off(name):
    assert "that is damaged" in only_fault(name, (FILES / name).read_bytes()[:900])


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("chromium.html", None),
        ("chromium.pdf", None),
        ("chromium.mhtml", None),
        ("pandas.parquet", "parquet"),
    ],
)
def test_documents_and_tables_come_through_a_pipe(name, format, monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write((FILES / name).read_bytes())
    with os.fdopen(reading) as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        piped, faults = read({}, "-", format=format)
    assert not faults
    assert [text for _, text in piped] == [text for _, text in read({name: None})[0]]


def test_a_folder_gives_its_articles_and_not_what_lies_beside_them():
    files = {
        "in/page.html": None,
        "in/page_files/advert.html": "<html><body><p>Buy now.</p></body></html>",
        "in/~$open.docx": "lock",
        "in/posts.json": '[{"Text": "In JSON."}]',
        "in/posts.tsv": "id\ttext\r\n1\tIn TSV.\r\n",
        "in/settings.json": '{"kind": "text"}',
        "in/sources.tsv": "id\toutlet\n1\tCourier\n",
    }
    articles, faults = read(files, "in")
    assert ([id for id, _ in articles], faults) == (["in/page.html", "in/posts.json:1", "1"], [])
    sources, others = find_inputs(["in"], None, print, text_column="outlet")
    assert [source.name for source in sources] == ["in/page.html", "in/sources.tsv"]
    assert len(others) == 3


@pytest.mark.parametrize("format", FORMATS)
def test_our_own_results_in_a_folder_are_no_articles(format):
    span = DetectedSpan(0, 5, "Liars", "Doubt", 0.9)
    sentence = DetectedSentence(0, 10, "Liars win.", True, 0.9)
    found = Detection("a", "Liars win.", (span,), (sentence,), converted=True)
    write_files({"in/a.txt": found.text})
    with Path(f"in/results{FORMATS[format].suffix or '.txt'}").open("wb") as out:
        write(format, [found], ("Doubt",), out)
    assert read({}, "in") == ([("in/a.txt", found.text)], [])
