import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.core.sentences import split_sentences
from propspan.detector.quotations import LONGEST_QUOTATION, Quotations

CASES = Path(__file__).with_name("cases")


def quotations(text):
    return Quotations(text, split_sentences(text))


@pytest.mark.parametrize(
    "marked",
    [
        '<"They lie,"> she said. <"All of them."> He left.',
        "<“They lie,”> she said, <“and he said ‘no’ and “never” to me.”> He left.",
        "<“Mixed marks\"> and <``old ones''> count.",
        "A slogan—<”we are falling behind”>—won. <“A stray space “> is no matter.",
        "<'They don't care,'> she said of the <‘so-called’> experts.",
        "<'The boys' club is over,'> she said of the members' vote.",
        "It's the '90s, the boys' rock 'n' roll, and we got 'em, ’cause we're runnin' late.",
        'A 12" pizza and a 6\'2" man met <"in 2016"> at a 9" desk.',
        '<"He ate a 12" pizza,"> she said.',
        "Er sagte: <„Sie lügen“>, dann <»nie«> und <‚doch‘> und <›so‹>.",
        "Il dit : <« Ils mentent »>, puis l’<«ennemi»> partit.",
        "Он назвал их <«предателями «родины» и народа»> вчера.",
        "Han sa <”de ljuger”> och gick.",
        "他说<“你们是叛徒”>就走了。彼は<「嘘だ『本当』」>と言った。",
        'צה"ל אמר <"שקר"> וארה"ב שתקה.',
        'He said: <"They lie.>\n\n<"They steal.>\n\n<"They must go."> Then he left.',
        "He said: <'They lie.>\n\n<'They must go.'> Then he left.",
        '<"They lie.\nThey steal.\n"They must go.">\nThen he left.',
        "He wrote:\n\n<“They lie.\n\nThey must go.”>\n\nThen he left.",
        '<"They lie. They steal.>\n\nThe vote is on Friday.\n\n<"We will win,"> she said.',
        '<"They lie.>\n\nThe screen is 12" wide.',
        'They lie," she said. The vote is on <"Friday">.',
    ],
)
def test_what_stands_in_angle_brackets_is_quoted(marked):
    text = marked.replace("<", "").replace(">", "")
    for start, end in reversed(quotations(text).extents):
        text = f"{text[:start]}<{text[start:end]}>{text[end:]}"
    assert text == marked


def test_an_unclosed_mark_does_not_quote_the_rest_of_a_long_line():
    text = '"They lie. ' + "The vote is on Friday. " * (LONGEST_QUOTATION // 20) + 'So be it."'
    assert quotations(text).extents == [(0, 10)]


@pytest.mark.parametrize(
    ("name", "phrase", "quoted"),
    [
        ("wire-quote", "a gang of spineless crooks", True),
        ("wire-quote", "destroy this country", True),
        ("wire-quote", "Holt told reporters", False),
        ("wire-quote", "a liar and a coward", False),
        ("factcheck", "evil globalist elites", True),
        ("factcheck", 'that "evil globalist elites', True),
        ("factcheck", 'A viral post claims that "evil', False),
        ("factcheck", "migrants are invading", False),
    ],
)
def test_a_range_is_quoted_if_most_of_it_is(name, phrase, quoted):
    text = (CASES / f"{name}.txt").read_text("utf-8")
    start = text.index(phrase)
    assert quotations(text).hold(start, start + len(phrase)) is quoted


@given(st.text("\"'“”„‘’«»「」 \n.aA1s", max_size=40))
def test_quotations_are_in_order_and_within_the_text(text):
    bounds = [bound for extent in quotations(text).extents for bound in extent]
    assert bounds == sorted(set(bounds))
    assert all(0 <= bound <= len(text) for bound in bounds)


@pytest.mark.parametrize("unit", ['"', "“a ", "a” ", "'a. "])
def test_time_is_linear(unit):
    began = time.process_time()
    quotations(unit * 30_000)
    assert time.process_time() - began < 3
