import gzip
import json
import zipfile

import pandas as pd
import pytest
from support.phrases import SENTENCE, detection

from propspan.detector.outputs.formats import FORMATS, TABLE_FORMATS, write
from propspan.detector.outputs.recognition import holds_results
from propspan.detector.outputs.records import to_record

SPAN = {"start": 0, "end": 1, "text": "a", "technique": "Doubt", "confidence": 0.5}


def save(path, format, text=SENTENCE, rows="spans"):
    with path.open("wb") as out:
        write(format, [detection(text, "a")], (), out, rows)
    return path


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_known_whatever_its_name(tmp_path, format):
    assert holds_results(save(tmp_path / "file", format))


@pytest.mark.parametrize("format", ["terminal", "jsonl", "json", "label-studio", *TABLE_FORMATS])
def test_results_without_spans_are_known(tmp_path, format):
    assert holds_results(save(tmp_path / "file", format, "Calm.", rows="articles"))


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"id": 7, "spans": [SPAN], "sentences": []}),
        "id,start,end,text,technique,confidence\r\n",
        '\ufeff"id";"start";"end";"text";"technique";"confidence";"quoted"\n',
        "<!doctype html>\n<title>Propaganda techniques · propspan</title>",
        "== a.txt: 0 spans ==\nCalm.\n",
        json.dumps([to_record(detection(SENTENCE))], indent=2),
        json.dumps({"generator": "propspan 1.0"}, indent=2),
    ],
    ids=["old jsonl", "old csv", "resaved", "old page", "old terminal", "indented", "summary"],
)
def test_earlier_and_resaved_results_are_known(tmp_path, content):
    (tmp_path / "file").write_text(content, encoding="utf-8")
    (tmp_path / "file.gz").write_bytes(gzip.compress(content.encode()))
    assert holds_results(tmp_path / "file") and holds_results(tmp_path / "file.gz")


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"id,text\n1,propspan",
        b"id,start,end,text\n1,2,3,Hello",
        b"Totals\t2020\t2021\ntext\tviews\tlikes\nHello\t1\t2",
        b"== History ==\nIt began.",
        b'{"id": 1, "text": "a", "spans": [], "sentences": []}',
        b'{"id": 1, "spans": [], "text": "a"}',
        b'{"id": 1, "spans": [{"start": 0, "end": 1, "text": "a", "label": "X"}], "text": "a"}',
        b'[{"id": 1, "data": {"text": "a"}, "predictions": [{"model_version": "propspan"}]}]',
        b"<html><title>About propspan</title>",
        b"PK\x03\x04 cut short",
        b"PAR1 cut short",
    ],
)
def test_articles_and_damaged_files_are_not_results(tmp_path, content):
    for name in "file", "file.gz", "file.xlsx":
        (tmp_path / name).write_bytes(content)
        assert not holds_results(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        "Spans per 1,000 words, with 95% intervals\n",
        "site,articles,unquoted_spans,unquoted_per_1000_words,unquoted_low,unquoted_high\r\n",
    ],
)
def test_summaries_are_known(tmp_path, content):
    (tmp_path / "file").write_text(content)
    assert holds_results(tmp_path / "file")


def test_other_people_s_binary_files_are_not_results(tmp_path):
    frame = pd.DataFrame({"text": ["propspan"]})
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_excel(tmp_path / "a.xlsx", engine="xlsxwriter")
    with zipfile.ZipFile(tmp_path / "a.odt", "w") as archive:
        archive.writestr("content.xml", "")
    assert not any(map(holds_results, [*tmp_path.iterdir(), tmp_path / "gone"]))
