"""What the report and the fragment hold, as far as that needs no browser."""

import io
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.phrases import SENTENCE, detection

from propspan.detector.outputs.html import html_fragment, write_html
from propspan.detector.outputs.page.heading import ArticleHeading
from propspan.detector.outputs.page.highlights import Highlight
from propspan.detector.outputs.page.marking import button_label, marked_text
from propspan.detector.outputs.page.theme import GENERATOR
from propspan.detector.results import DetectedSpan, Provenance


def report(*detections):
    write_html(detections, (), out := io.StringIO())
    return out.getvalue()


@given(
    st.text("aש😀<& \r\n", min_size=12, max_size=12),
    st.lists(st.sets(st.integers(0, 12), min_size=2, max_size=2).map(sorted)).map(sorted),
)
def test_marked_text_is_well_formed_and_rebuilds_the_text_and_every_span(text, extents):
    highlights = [Highlight(DetectedSpan(a, b, "", "Doubt", 1), (a, 12)) for a, b in extents]
    html = "".join(marked_text(text, highlights, {"Doubt": "#000000"}, button_label))
    root = fromstring(f"<div>{html}</div>")
    assert "".join(root.itertext()) == text.replace("\r\n", "\n").replace("\r", "\n")
    assert len(root.findall(".//button")) == len(extents)
    for index, (start, end) in enumerate(extents):
        marks = root.iterfind(f".//span[@data-index='{index}']")
        marked = "".join(part for mark in marks for part in mark.itertext())
        assert marked.split() == text[start:end].split()


def test_a_report_says_near_its_top_that_it_is_ours():
    assert GENERATOR in report()[:300]


@pytest.mark.parametrize("render", [report, html_fragment])
def test_control_characters_do_not_reach_the_page(render):
    steering = "\x1b[2J\x9b\x07\u202e\ud83d"
    found = detection(steering, steering, phrases=[(".+", steering, 1)])
    model = Provenance(steering, steering, 0.5, steering)
    page = render(replace(found, fields={steering: [steering]}, model=model, language=steering))
    assert "[2J" in page and not set(page) & set(steering) - set("[2J")


def test_fields_become_headline_and_byline_in_any_letter_case():
    fields = {"Published": "2024-05-01", "HEADLINE": "A\nvote", "outlet": "Courier", "author": None}
    fields |= {"url": "https://example.org/a", "shares": 0, "tags": ["é"]}
    heading = ArticleHeading.of(replace(detection(SENTENCE), fields=fields))
    assert (heading.title, heading.byline) == ("A vote", ["Courier", "2024-05-01"])
    assert heading.address == "https://example.org/a"
    assert heading.other_fields == [("shares", "0"), ("tags", '["é"]')]


def test_only_a_web_address_becomes_a_link():
    heading = ArticleHeading.of(replace(detection(""), fields={"URL": "javascript:alert(1)"}))
    assert (heading.address, heading.other_fields) == (None, [("URL", "javascript:alert(1)")])


@pytest.mark.parametrize(
    ("text", "opening"),
    [("\ufeff\n A vote\r\nIt passed.", "A vote"), ("word " * 99, "word " * 27 + "word…"), ("", "")],
)
def test_the_first_line_stands_in_for_a_missing_title(text, opening):
    assert ArticleHeading.of(detection(text)).opening == opening
