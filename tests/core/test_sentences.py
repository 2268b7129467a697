import textwrap
import time
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.core.sentences import WORD, split_sentences

NEWS = [
    "Gov. Ann B. Marsh told the U.S. Senate on Jan. 5 that prices rose 3.5 percent in Port Alder.",
    '"Who pays for this?" she asked Treasury Secretary Tom Reed and Deputy Secretary Mary Vale.',
    "“Nobody knows.”",
    "The bill, No. 12, waits for a vote... and has done so since it was first drafted in the U.S.",
    "It may never pass!",
]


def sentences(text):
    return [text[start:end] for start, end in split_sentences(text)]


@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", "\n\n", " ", "  ", "\u00a0"])
def test_sentences_are_the_same_in_every_layout(between):
    assert sentences(between.join(NEWS)) == NEWS


@pytest.mark.parametrize("width", [30, 45, 60, 72, 80, 100])
def test_hard_wrapping_ends_no_sentence(width):
    text = "Prices Rise\n" + textwrap.fill(" ".join(NEWS), width)
    found = sentences(text.replace("\n", "\r\n"))
    assert [" ".join(sentence.split()) for sentence in found] == ["Prices Rise", *NEWS]


@pytest.mark.parametrize(
    "lines",
    [
        ["Marsh Wins Again", "By Tom Reed", "She left the U.S.", "Reed stayed."],
        ["We need:", "1. More ships", "2. Fewer taxes", "* and luck"],
        ["no capitals here.", "nor here."],
    ],
)
def test_lines_that_stand_alone(lines):
    assert sentences("\n".join(lines)) == lines


def test_offsets_count_a_carriage_return_and_a_byte_order_mark():
    assert split_sentences("Anna agrees.\r\nHe lied.") == [(0, 12), (14, 22)]
    assert split_sentences("\ufeffHe lied.\n") == [(1, 9)]


@pytest.mark.parametrize("text", ["", " \r\n\n", "\u200b", "\ufeff \u200b\n"])
def test_nothing_visible_is_no_sentence(text):
    assert split_sentences(text) == []


@given(st.lists(st.sampled_from([*'aZ.?"1 \n\r\0\u200b\u2029😀', "Mr.", "The"])).map("".join))
def test_sentences_hold_every_word_once(text):
    assert [word for part in sentences(text) for word in WORD.findall(part)] == WORD.findall(text)
    assert all(part == part.strip() for part in sentences(text))
    assert all(end < start for (_, end), (start, _) in pairwise(split_sentences(text)))


@pytest.mark.parametrize("unit", ["a.", ".", '"', "long words ", " "])
def test_a_huge_line_takes_linear_time(unit):
    began = time.process_time()
    assert len(split_sentences(unit * (500_000 // len(unit)) + " end")) == 1
    assert time.process_time() - began < 3
