import io
import json
import re
from dataclasses import replace

import pytest
from support.phrases import SENTENCE, detection

from propspan.core.techniques import SEMEVAL
from propspan.detector.inputs.records import JsonNumber
from propspan.detector.outputs.formats import FORMATS, TABLE_FORMATS, write
from propspan.detector.results import Provenance

QUOTED = replace(
    detection('"Stop traitors!"', "news", threshold=0.8),
    words=2,
    model=Provenance("fast", "0123abcd", 0.8, "1.0"),
    fields={"site": "Daily", "text": "theirs"},
)


class Screen(io.BytesIO):
    def isatty(self):
        return True


def written(format, *detections, to=io.BytesIO, techniques=SEMEVAL):
    out = to()
    write(format, detections, techniques, out)
    return out.getvalue().decode()


def test_json_lines_have_one_object_for_each_article():
    lines = written(
        "jsonl", detection("\ud83d\u2028traitors", JsonNumber(7), 0.8), detection("", "7")
    )
    first, second = map(json.loads, lines.splitlines())
    assert first["id"] == 7
    assert first["spans"] == [
        {
            "start": 2,
            "end": 10,
            "text": "traitors",
            "technique": "Name_Calling,Labeling",
            "confidence": 0.9,
            "technique_confidence": 0.45,
            "quoted": False,
        }
    ]
    assert first["sentences"][-1].keys() == {"start", "end", "text", "propaganda", "confidence"}
    assert (second["id"], second["spans"], second["sentences"]) == ("7", [], [])


@pytest.mark.parametrize("count", [0, 1, 2])
def test_json_is_an_array_of_the_same_objects(count):
    lines = written("jsonl", *[QUOTED] * count).splitlines()
    assert json.loads(written("json", *[QUOTED] * count)) == list(map(json.loads, lines))


def test_label_studio_gets_predictions_with_offsets_in_code_points():
    found = detection('😀\r\n"traitors"', "news", threshold=0.8)
    found = replace(found, model=QUOTED.model, fields=QUOTED.fields)
    [task] = json.loads(written("label-studio", found))
    assert task["data"] == {
        "id": "news",
        "text": found.text,
        "site": "Daily",
        "input_text": "theirs",
    }
    [prediction] = task["predictions"]
    assert prediction["model_version"] == "propspan 1.0 fast 0123abcd at 0.8"
    value = {"start": 4, "end": 12, "text": "traitors", "labels": ["Name_Calling,Labeling"]}
    assert prediction["result"] == [
        {
            "id": "span1",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": value,
            "meta": {"text": ["technique 45%, span 90%, quoted"]},
            "score": 0.405,
        }
    ]


def test_the_terminal_shows_overlaps_without_colour():
    assert written("terminal", detection(f"{SENTENCE}\r\nCalm.", threshold=0.5)).startswith(
        "== a: 3 spans, 1 of 2 sentences flagged ==\n"
        "These [[traitors](1) ruin [our](2) great nation](3).\n"
        "    (1) Name-calling or labelling (technique 45%, span 90%): traitors\n"
        "    (2) Loaded language (technique 35%, span 70%): traitors ruin our\n"
        "    (3) Flag-waving (technique 30%, span 60%): our great nation\n"
        "Calm.\n\n"
    )


def test_the_terminal_shows_quotation_fields_and_the_model():
    lines = written("terminal", QUOTED).splitlines()
    assert lines[:2] == [
        "== news: 1 span (1 quoted) in 2 words, 1 of 1 sentence flagged ==",
        "site: Daily",
    ]
    assert "    (1) Name-calling or labelling (technique 45%, span 90%, quoted): traitors" in lines
    assert lines[-1] == "Model fast (0123abcd) at threshold 0.8, propspan 1.0"


def test_a_span_s_confidence_never_stands_in_for_the_technique_s():
    found = replace(QUOTED, spans=(replace(QUOTED.spans[0], technique_confidence=None),))
    assert "labelling (span 90%, quoted)" in written("terminal", found)
    assert '"score"' not in written("label-studio", found)


@pytest.mark.parametrize("techniques", [SEMEVAL, ()])
def test_colour_is_for_screens_that_want_it(monkeypatch, techniques):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    found = detection(SENTENCE)
    plain = written("terminal", found)
    coloured = written("terminal", found, to=Screen, techniques=techniques)
    assert plain == re.sub("\x1b\\[[0-9;]*m", "", coloured)
    assert len(set(re.findall(r"48;5;(\d+)", coloured))) == 4
    monkeypatch.setenv("NO_COLOR", "1")
    assert written("terminal", found, to=Screen) == plain


@pytest.mark.parametrize("format", ["terminal", "csv", "tsv", "jsonl", "json", "label-studio"])
def test_control_characters_do_not_reach_the_screen(format):
    steering = "\x1b[2J\x9b\x07\u202e\ud83d"
    found = detection(steering, steering, phrases=[(".+", "Doubt", 1)])
    output = written(format, replace(found, fields={steering: steering, "list": [steering]}))
    assert "[2J" in output and not set(output) & set(steering) - set("[2J")


@pytest.mark.parametrize("text", ["by \u2067محمد\u2069 \u202bשלום!\u202c", "他们是叛徒。"])
def test_right_to_left_and_unspaced_text_come_through(text):
    found = detection(text, phrases=[(".+", "Doubt", 1)])
    assert f"\n[{text}](1)\n" in written("terminal", found)
    assert json.loads(written("jsonl", found))["spans"][0]["text"] == text
    assert json.loads(written("label-studio", found))[0]["data"]["text"] == text


def test_semeval_rows():
    found = detection(f"Calm.\n\nCalm. {SENTENCE.replace(' ruin', chr(10) + 'ruin')}\nCalm.", "12")
    assert written("si", found) == "12\t19\t49\n"
    assert written("flc", found).splitlines()[-1] == "12\tFlag-Waving\t33\t49"
    rows = [line.split("\t") for line in written("slc", found).splitlines()]
    assert [row[1] for row in rows] == list("12345")
    assert [row[1] for row in rows if row[2] == "propaganda"] == ["3", "4"]


@pytest.mark.parametrize("format", [name for name in FORMATS if name not in TABLE_FORMATS])
def test_an_article_is_written_before_the_next_is_asked_for(format):
    out = io.BytesIO()

    def detections():
        yield detection(SENTENCE, "first-id")
        assert b"first-id" in out.getvalue()

    write(format, detections(), SEMEVAL, out)
