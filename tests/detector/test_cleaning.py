import time
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pasting import PASTINGS

from propspan.detector.cleaning import CleanText

CASES = Path(__file__).with_name("cases")
NEWS = "The filthy officials of Bogotá sold their well-known café to a self-styled reformer. " * 3


@pytest.mark.parametrize(
    ("name", "clean", "word", "given"),
    [
        ("ligatures", "The filthy, horrific, selfish plan was filed.\n", "filthy", "ﬁlthy"),
        ("zero-width", "These disgusting traitors lie.\n", "traitors", "trai\u200btors"),
        (
            "pdf-hyphens",
            "These disgusting traitors are bleeding our great nation dry.\n",
            "traitors",
            "trai-\ntors",
        ),
        (
            "nfd",
            "They sold out to the Bogotá elite, that disgusting cliché.\n",
            "cliché",
            "cliche\u0301",
        ),
    ],
)
def test_a_pasted_file_reads_as_the_clean_text(name, clean, word, given):
    cleaned = CleanText((CASES / f"{name}.txt").read_text("utf-8"))
    assert cleaned.text == clean
    extent = clean.index(word), clean.index(word) + len(word)
    start, end = cleaned.to_original(extent)
    assert cleaned.original[start:end] == given
    assert cleaned.to_clean((start, end)) == extent


@pytest.mark.parametrize("paste", PASTINGS)
def test_each_kind_of_pasting_is_undone(paste):
    assert paste(NEWS) != NEWS
    assert CleanText(paste(NEWS)).text.split() == NEWS.split()


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ('## A **bold _and_ brazen** [lie](https://a.org/b_(c) "T")', "A bold and brazen lie"),
        ("> ~~Old~~ `news` ![photo](a.png) \\[sic\\]", "Old news photo [sic]"),
        ("**wrapped\nwords**", "wrapped\nwords"),
        ("trai\xad\r\ntors", "traitors"),
        ("*dis\u200bgus- \r\n  ting* ﬁl\u2010\nthy", "disgusting filthy"),
        ("dis-\ngus-\nting", "disgusting"),
        ("well-\nknown anti-\nTrump COVID-\n19 US-\nled", "well-known anti-Trump COVID-19 US-led"),
        ("a cover-up, a cover-\nup", "a cover-up, a cover-up"),
        ("nonsense, non-\nsense", "nonsense, nonsense"),
        ("𝐭𝐫𝐚𝐢𝐭𝐨𝐫𝐬 ｌｉｅ", "traitors lie"),
        (unicodedata.normalize("NFD", "배신자"), "배신자"),
        ("ﺧﻮﻧﺔ", "خونة"),
    ],
)
def test_what_a_reader_would_see_is_left(pasted, clean):
    assert CleanText(pasted).text == clean


@pytest.mark.parametrize(
    "text",
    [
        "f**k this s*** and that s***, 2 * 3 * 4, 2*3*4",
        "* * *\n- a list\n* of items\n#hashtag\n# 1 in sales",
        "@_a_ and snake_case_name at a.org/_b_/",
        "*not\n\nemphasis*",
        "He [Reed](D) left.[4](a)",
        "pre-\nand post-war, a dash -\nhere, an end-\n\nof it",
        "``Old quotes,'' he said, ``stay.''",
        "👩\u200d👩\u200d👧 می\u200cخواهم ½ x² ™ 你好！",
    ],
)
def test_clean_text_is_unchanged(text):
    assert CleanText(text).text is text


def test_a_range_never_parts_a_letter_from_an_accent_that_has_no_composed_form():
    cleaned = CleanText("aq\u0301\u0323b")
    assert cleaned.to_original((0, 2)) == (0, 4)
    assert cleaned.to_original((3, 5)) == (1, 5)


PIECES = [*"ae *_\n\u200b\xad\u0301ﬁ", "-\n", "**", "[", "](a.b)", "# "]


@given(st.lists(st.sampled_from([*PIECES, "x"]), max_size=30).map("".join))
def test_each_letter_finds_its_way_back(text):
    cleaned = CleanText(text)
    places = [index for index, letter in enumerate(cleaned.text) if letter == "x"]
    back = [cleaned.to_original((index, index + 1))[0] for index in places]
    assert back == [index for index, letter in enumerate(text) if letter == "x"]
    assert [cleaned.to_clean((index, index + 1))[0] for index in back] == places


@pytest.mark.parametrize("unit", ["[", "[a](", "[a](.", "*a ", "a", "\u0301\u0323", "- ", "\n "])
def test_time_is_linear(unit):
    began = time.process_time()
    CleanText(unit * (200_000 // len(unit)) + " a-\nb")
    assert time.process_time() - began < 3
