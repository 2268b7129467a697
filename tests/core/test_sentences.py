import json
import textwrap
import time
from itertools import pairwise
from pathlib import Path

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


@pytest.mark.parametrize(
    "line", Path(__file__).with_name("sentence-ends.jsonl").read_text().splitlines()
)
def test_footnotes_and_missing_spaces_hide_no_end(line):
    found = sentences(json.loads(line)["text"])
    assert len(found) == 3
    assert found[1].startswith(("It carries", "These spineless"))


@pytest.mark.parametrize(
    "marked",
    [
        "It opened in 1932. [4] [5] |It closed.[citation needed] |It fell.² |Nobody came.",
        "He said “no.”|They left in 2019.|I stayed. |I am 30. |Ann is not.",
        "See www.Example.Com, a.org/b.Html or System.Out.print, says Mr.Reed of ASP.Net fame.",
        "他们撒谎。|他说：“你们是叛徒！”|真的吗？|是的。",
        "「嘘だ。」と彼は言った。|本当ですか？",
        "هل كذبوا؟ |نعم لقد كذبوا. |انتهى.",
        "वे झूठ बोलते हैं। |हम जानते हैं।",
        "Er sagte am 30. September: „Sie lügen.“ |Dann ging er. |»Nein.« |Schluss.",
        "Il a dit : « Ils mentent. » |Puis il est parti.",
        "Mienten. |¿Por qué? |Nadie sabe.",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert sentences(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize(
    "sentence",
    [
        "市议会星期一开会讨论新的港口税并且决定推迟到下个月再进行表决。",
        "اجتمع المجلس يوم " * 5 + "الاثنين. ",
    ],
)
def test_hard_wrapping_ends_no_sentence_without_capitals(sentence):
    title = sentence[:6].strip()
    found = sentences(f"{title}\n{textwrap.fill(sentence * 5, 24)}")
    assert ["".join(part.split()) for part in found] == [title, *["".join(sentence.split())] * 5]


PIECES = [*'aZ.?"1 \n\r\0\u200b\u2029😀。中»', "Mr.", "The", "lied", "[1]"]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_sentences_hold_every_visible_character_once(text):
    assert "".join(WORD.findall("".join(sentences(text)))) == "".join(WORD.findall(text))
    assert all(part == part.strip() != "" for part in sentences(text))
    assert all(end <= start for (_, end), (start, _) in pairwise(split_sentences(text)))


@pytest.mark.parametrize("unit", ["a.", ".", '"', "long words ", " ", "[1]", " »", "["])
def test_a_huge_line_takes_linear_time(unit):
    began = time.process_time()
    assert len(split_sentences(unit * (500_000 // len(unit)) + " end")) == 1
    assert time.process_time() - began < 3
