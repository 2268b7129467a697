import gzip
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.phrases import SENTENCE, detection

from propspan.core.errors import UserError
from propspan.detector.inputs.records import JsonNumber
from propspan.detector.outputs.json_lines import write_json, write_json_lines
from propspan.detector.outputs.records import checked, from_record, has_exact_text, to_record
from propspan.detector.outputs.saved import read_results
from propspan.detector.results import Provenance

FULL = replace(
    detection(f"\ufeff{SENTENCE}\r\n\r\nשלום. 你好。\ud83d ", JsonNumber(7)),
    words=8,
    language="en",
    model=Provenance("fast", "abc", 0.4, "1.0"),
    fields={"id": "theirs", "spans": [1], "year": 2020},
)
# As the first release wrote it: one span runs from a sentence into the next.
FIRST_RELEASE = {
    "id": 7,
    "spans": [{"start": 3, "end": 9, "text": "on.\nGo", "technique": "Doubt", "confidence": 0.5}],
    "sentences": [
        {"start": 0, "end": 6, "text": "Go on.", "propaganda": True, "confidence": 0.9},
        {"start": 7, "end": 10, "text": "Go!", "propaganda": True, "confidence": 0.9},
        {"start": 12, "end": 15, "text": "No.", "propaganda": False, "confidence": 0.1},
    ],
}


def saved(*detections, write=write_json_lines):
    out = io.StringIO()
    write(detections, out)
    return out.getvalue()


@given(st.lists(st.sampled_from([SENTENCE, "\r\n", "\n", " ", "😀", "\u200b", "你好。"])))
def test_a_record_gives_back_its_detection(parts):
    found = replace(detection("".join(parts)), words=3)
    assert from_record(json.loads(json.dumps(to_record(found)))) == found


@pytest.mark.parametrize(("id", "value"), [("7", 7), ("1.5", 1.5), ("1.10", "1.10")])
def test_a_numeric_id_is_a_number_unless_that_would_respell_it(id, value):
    found = detection("", JsonNumber(id))
    assert to_record(found)["id"] == value
    assert saved(found).startswith(f'{{"id": {id}, ')


def test_only_a_converted_article_repeats_its_text():
    assert "text" not in to_record(FULL)
    converted = replace(FULL, converted=True)
    assert to_record(converted)["text"] == FULL.text
    assert from_record(to_record(converted)) == converted


@pytest.mark.parametrize("write", [write_json_lines, write_json])
@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("plain", str.encode),
        ("windows", lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("packed.gz", lambda text: gzip.compress(text.encode())),
    ],
)
def test_saved_results_open_whole(tmp_path, write, name, save):
    (tmp_path / name).write_bytes(save(saved(FULL, FULL, write=write)))
    found = list(read_results(tmp_path / name, from_record))
    assert found == [FULL, FULL] and saved(*found) == saved(FULL, FULL)
    assert list(read_results(tmp_path / name, checked)) == [to_record(FULL)] * 2


def test_results_of_the_first_release_get_their_text_back(tmp_path):
    (tmp_path / "old").write_text(json.dumps(FIRST_RELEASE))
    [record] = read_results(tmp_path / "old", checked)
    [found] = read_results(tmp_path / "old", from_record)
    assert (record["model"], record["fields"], record["spans"][0]["quoted"]) == (None, {}, None)
    assert found.text == "Go on.\nGo! \nNo." and not has_exact_text(record)


def with_span(**changes):
    return json.dumps(FIRST_RELEASE | {"spans": [FIRST_RELEASE["spans"][0] | changes]})


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"id": 1, "text": "An article."}', "the result has no `spans`"),
        ('{"id": 1, "spans": [', "not a whole JSON object"),
        pytest.param("[" * 100_000, "not a whole JSON object", id="nested"),
        ("7", "the result is not a JSON object"),
        (with_span(start="3"), "a span has the wrong kind of value in `start`"),
        (with_span(start=10**12, end=10**12 + 6), "do not fit its text"),
        (with_span(confidence=float("nan")), "not between 0 and 1"),
        (with_span(text="xx.\nGo"), "the text at 3 to 9 is not the article's"),
        (json.dumps(FIRST_RELEASE | {"gaps": []}), "one string more"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_can_go_on(tmp_path, line, cause):
    path, faults = tmp_path / "results", []
    path.write_text(f"{saved(FULL)}{line}\n{saved(FULL)}")
    with pytest.raises(UserError, match=f"results:2: .*{cause}"):
        list(read_results(path, from_record))
    assert list(read_results(path, from_record, faults.append)) == [FULL, FULL] and len(faults) == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"id,start\n1,2\n", "a.csv:1: .*one JSON object a line"),
        ("a.jsonl", "{}".encode("utf-16"), "not UTF-8"),
        ("a.gz", gzip.compress(b" " * 99)[:-9], "not a whole gzip file"),
    ],
    ids=["csv", "utf-16", "cut"],
)
def test_a_file_of_another_kind_is_one_fault(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=cause):
        list(read_results(tmp_path / name, checked, pytest.fail))
