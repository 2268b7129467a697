import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.phrases import SENTENCE, detection

from propspan.core.techniques import NLP4IF, SEMEVAL
from propspan.detector.inputs.json_lines import JsonNumber
from propspan.detector.outputs.display import pieces
from propspan.detector.outputs.formats import FORMATS, write
from propspan.detector.outputs.glossary import GLOSSARY
from propspan.detector.results import DetectedSpan, Detection


class Screen(io.StringIO):
    def isatty(self):
        return True


def written(format, *detections, to=io.StringIO):
    out = to()
    write(format, detections, SEMEVAL, out)
    return out.getvalue()


@given(st.lists(st.sets(st.integers(0, 10), min_size=2, max_size=2).map(sorted)))
def test_pieces_rebuild_the_text_and_every_span(extents):
    text = "01234😀6789"
    spans = tuple(DetectedSpan(a, b, text[a:b], "Doubt", 1) for a, b in sorted(extents))
    cut = list(pieces(Detection("a", text, spans, ())))
    assert "".join(piece.text for piece in cut) == text
    for index, span in enumerate(spans):
        assert "".join(piece.text for piece in cut if index in piece.inside) == span.text


def test_json_lines_have_one_object_for_each_article():
    lines = written(
        "jsonl", detection("\ud83d\u2028traitors", JsonNumber(7), 0.8), detection("", "7")
    )
    first, second = map(json.loads, lines.encode().decode().splitlines())
    assert first["id"] == 7
    assert first["spans"] == [
        {
            "start": 2,
            "end": 10,
            "text": "traitors",
            "technique": "Name_Calling,Labeling",
            "confidence": 0.9,
            "technique_confidence": None,
            "quoted": None,
        }
    ]
    assert first["sentences"][-1].keys() == {"start", "end", "text", "propaganda", "confidence"}
    assert (second["id"], second["spans"], second["sentences"]) == ("7", [], [])


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\tx"])
def test_csv_holds_no_formula(formula):
    found = detection(formula, formula, phrases=[(".+", "Doubt", 0.5)])
    [row] = csv.DictReader(io.StringIO(written("csv", found)))
    assert row["id"] == row["text"] == f"'{formula}"


def test_the_terminal_shows_overlaps_without_colour():
    assert written("terminal", detection(f"{SENTENCE}\r\nCalm.", threshold=0.5)).startswith(
        "== a: 3 spans ==\n"
        "These [[traitors](1) ruin [our](2) great nation](3).\n"
        "    (1) Name-calling or labelling, 90%: traitors\n"
        "    (2) Loaded language, 70%: traitors ruin our\n"
        "    (3) Flag-waving, 60%: our great nation\n"
        "Calm.\n\n"
    )


def test_colour_is_for_screens_that_want_it(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    found = detection(SENTENCE)
    plain, coloured = written("terminal", found), written("terminal", found, to=Screen)
    assert coloured != plain == re.sub("\x1b\\[[0-9;]*m", "", coloured)
    monkeypatch.setenv("NO_COLOR", "1")
    assert written("terminal", found, to=Screen) == plain


@pytest.mark.parametrize("format", ["terminal", "csv", "html", "jsonl"])
def test_control_characters_do_not_reach_the_screen(format):
    steering = "\x1b[2J\x9b\x07\u202e\ud83d"
    output = written(format, detection(steering, steering, phrases=[(".+", "Doubt", 1)]))
    assert "[2J" in output and not set(output) & set(steering) - set("[2J")


def test_semeval_rows():
    found = detection(f"Calm.\n\nCalm. {SENTENCE.replace(' ruin', chr(10) + 'ruin')}\nCalm.", "12")
    assert written("si", found) == "12\t19\t49\n"
    assert written("flc", found).splitlines()[-1] == "12\tFlag-Waving\t33\t49"
    rows = [line.split("\t") for line in written("slc", found).splitlines()]
    assert [row[1] for row in rows] == list("12345")
    assert [row[1] for row in rows if row[2] == "propaganda"] == ["3", "4"]


@pytest.mark.parametrize("format", FORMATS)
def test_an_article_is_written_before_the_next_is_asked_for(format):
    out = io.StringIO()

    def detections():
        yield detection(SENTENCE, "first-id")
        assert "first-id" in out.getvalue()

    write(format, detections(), SEMEVAL, out)


def test_every_technique_is_defined():
    assert GLOSSARY.keys() == {*SEMEVAL, *NLP4IF}
