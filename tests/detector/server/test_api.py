"""The JSON API, over real connections to a server that the test starts."""

import gzip
import io
import json
import tempfile
import time
from urllib.parse import urlsplit

import pytest
from support.phrases import SENTENCE
from werkzeug.datastructures import FileStorage

from propspan.detector.outputs.recognition import holds_results
from propspan.detector.server import app, submission, worker

DETECT = "/api/detect"
LINES = {"Accept": "application/jsonl"}
LONG = "Calm. " * worker.CHARACTERS_A_STEP


def files(**contents):
    """`a_txt=b"..."` is the file a.txt."""
    names = (name.replace("_", ".") for name in contents)
    return {"file": list(map(FileStorage, map(io.BytesIO, contents.values()), names, strict=True))}


def test_a_text_gets_its_spans_and_the_model_loads_once(server):
    assert server.ask("/api/models").json == {"models": ["phrases", "damaged"]}
    assert server.loads == []
    for _ in range(2):
        answer = server.ask(DETECT, {"text": SENTENCE, "threshold": 0.8})
        [result] = answer.json["results"]
        assert [(span["start"], span["text"]) for span in result["spans"]] == [(6, "traitors")]
        assert (answer.status, result["id"], answer.json["faults"]) == (200, "text", [])
    assert server.loads == ["phrases"]


def test_articles_keep_their_ids_and_fields_and_faulty_ones_are_named(server):
    articles = [{"id": 7, "text": SENTENCE, "site": "Courier"}, "Calm.", None, "Verräter"]
    answer = server.ask(DETECT, {"articles": articles}).json
    assert [(each["id"], each["fields"]) for each in answer["results"]] == [
        (7, {"site": "Courier"}),
        (1, {}),
    ]
    assert "Article 2" in answer["faults"][0] and "3: the text is in German" in answer["faults"][1]
    assert server.ask(DETECT, {"text": "Verräter", "language": "en"}).status == 200


def test_files_are_read_as_detect_reads_them_and_no_copy_stays(server, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    form = files(
        posts_csv_gz=gzip.compress(f"body,site\n{SENTENCE} Café,Courier\n".encode("cp1252")),
        broken_docx=b"PK\x03\x04 and no more",
        report_html=b'<!doctype html><meta name="generator" content="propspan">',
        page_html=f"<html><title>A vote</title><article><p>{SENTENCE}</p></article>".encode(),
    )
    form["file"].append(FileStorage(io.BytesIO(b"Calm."), "../../é.txt"))
    answer = server.ask(DETECT, form=form | {"text_column": "body", "encoding": "cp1252"}).json
    ids = [result["id"] for result in answer["results"]]
    assert ids == ["posts.csv.gz:2", "page.html", "../../é.txt"]
    assert answer["results"][0]["sentences"][-1]["text"] == "Café"
    assert answer["results"][1]["text"].endswith(SENTENCE)
    assert [fault.split(":")[0] for fault in answer["faults"]] == ["broken.docx", "report.html"]
    assert str(tmp_path) not in json.dumps(answer)
    assert list(tmp_path.iterdir()) == []


def test_results_and_progress_arrive_while_the_work_goes_on(server):
    body = {"articles": [LONG, "WAIT", None]}
    with server.start(DETECT, body, headers=LINES).getresponse() as response:
        events = map(json.loads, response)
        count, fault, loaded, first, progress = (next(events) for _ in range(5))
        assert (count, loaded, first["id"]) == ({"articles": 2}, {"progress": 0}, 0)
        assert "Article 2" in fault["fault"] and 0.99 < progress["progress"] < 1
        server.detector.let_go.set()
        second, end = events
        assert (second["id"], end) == (1, {"progress": 1})


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({}, 400, "Send a `text`"),
        ({"txet": "a"}, 400, "`txet`"),
        ({"text": 1}, 400, "`text`"),
        ({"text": "a", "threshold": 2}, 400, "`threshold`"),
        ({"text": "a", "encoding": "rot13"}, 400, "no text encoding"),
        ({"text": "a", "input_format": "mp3"}, 400, "one of text"),
        ({"text": "a", "model": "../folder"}, 400, "one of phrases, damaged"),
        ({"text": "a", "model": "damaged"}, 422, "weights are damaged"),
        ({"articles": [None]}, 422, "No article could be read"),
        ({"text": "Verräter"}, 422, "none of the articles"),
        ({"text": "BREAK"}, 500, "terminal"),
    ],
)
def test_a_bad_request_gets_a_clear_answer_and_the_server_goes_on(server, body, status, cause):
    answer = server.ask(DETECT, body)
    assert answer.status == status and cause in answer.json["error"]
    assert server.ask(DETECT, {"text": SENTENCE}).status == 200


@pytest.mark.parametrize(
    ("query", "body", "cause"),
    [
        ("?threshold=0.9", "text=a", "in the body"),
        ("", "text=a&text=b", "more than once"),
        ("", '{"text": "a"}', "Content-Type"),
    ],
)
def test_nothing_in_a_form_is_passed_over_in_silence(server, query, body, cause):
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = server.ask(DETECT + query, body, headers=headers)
    assert answer.status == 400 and cause in answer.json["error"]


def test_a_failure_in_mid_work_keeps_the_results_so_far(server):
    body = {"articles": [SENTENCE, "BREAK"]}
    assert len(server.ask(DETECT, body).json["results"]) == 1
    *_, result, end = map(json.loads, server.ask(DETECT, body, headers=LINES).body.splitlines())
    assert (result["id"], end) == (0, {"error": worker.BROKEN})


def test_a_second_request_in_mid_work_is_told_to_come_back(server):
    first = server.start(DETECT, {"text": "WAIT"})
    assert server.detector.waiting.wait(60)
    second = server.ask(DETECT, {"text": SENTENCE})
    assert (second.status, second.json["error"]) == (503, worker.BUSY)
    assert second.headers["Retry-After"] == "5"
    assert server.ask("/").status == 200
    server.detector.let_go.set()
    assert first.getresponse().status == 200
    assert server.ask(DETECT, {"text": SENTENCE}).status == 200


def test_work_stops_when_its_sender_hangs_up(server):
    connection = server.start(DETECT, {"articles": [f"WAIT {LONG}", "Never read"]})
    assert server.detector.waiting.wait(60)
    connection.close()
    server.detector.let_go.set()
    while server.ask(DETECT, {"text": SENTENCE}).status == 503:
        time.sleep(0.05)
    assert server.detector.seen == ["0", "text"]


def test_too_large_an_upload_is_refused_before_it_is_sent(server):
    headers = {"Content-Length": str(app.MOST_BYTES + 1), "Content-Type": "application/json"}
    answer = server.ask(DETECT, b"", headers=headers)
    assert (answer.status, answer.json["error"]) == (413, app.TOO_LARGE)


@pytest.mark.parametrize("row", ['{"text": "a"}', "{}", json.dumps({"text": "a" * 1000})])
def test_a_small_file_that_unpacks_to_too_much_is_refused(server, monkeypatch, row):
    monkeypatch.setattr(submission, "MOST_ARTICLES", 5 if len(row) < 100 else 50)
    monkeypatch.setattr(submission, "MOST_CHARACTERS_IN_ALL", 5000)
    answer = server.ask(DETECT, form=files(a_jsonl_gz=gzip.compress(f"{row}\n".encode() * 10)))
    assert (answer.status, answer.json["error"], server.loads) == (413, submission.TOO_MUCH, [])


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "example.org"}, 400),
        ({"Host": "localhost.example.org"}, 400),
        ({"Host": "example.org", "Origin": "http://example.org"}, 400),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"}, 403),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
    ],
)
def test_other_sites_and_foreign_hosts_are_refused(server, headers, status):
    assert server.ask("/", headers=headers).status == status
    assert server.ask(DETECT, form={"text": SENTENCE}, headers=headers).status == status
    assert bool(server.detector.seen) == (status == 200)


def test_a_link_from_another_site_opens_only_the_empty_page(server):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    page = server.ask("/", headers=link)
    assert (page.status, page.headers["Cache-Control"]) == (200, "no-store")
    assert page.headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    assert server.ask(DETECT, form={"text": SENTENCE}, headers=link).status == 403
    assert urlsplit(server.address).hostname == "127.0.0.1"


def test_an_answer_becomes_every_download(server, tmp_path):
    answer = server.ask(DETECT, {"text": SENTENCE}).body
    for format in app.DOWNLOADS:
        download = server.ask(f"/api/convert?format={format}", answer)
        path = tmp_path / download.headers.get_filename()
        path.write_bytes(download.body)
        assert holds_results(path), format
    table = server.ask("/api/convert?format=csv&rows=articles", answer).body
    assert len(table.splitlines()) == 2


@pytest.mark.parametrize(
    ("query", "body", "cause"),
    [
        ("format=doc", b"", "`format` must be"),
        ("format=csv&rows=words", b"", "`rows` must be"),
        ("format=csv", b"[]", "no list of `results`"),
        ("format=csv", b'{"results": [{"id": 1}]}', "has no `spans`"),
        pytest.param("format=csv", b"[" * 100_000, "no answer of", id="nested"),
    ],
)
def test_a_bad_conversion_names_its_cause(server, query, body, cause):
    answer = server.ask(f"/api/convert?{query}", body)
    assert answer.status == 400 and cause in answer.json["error"]
