import re
from itertools import pairwise
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from propspan.core.sentences import split_sentences
from propspan.detector import sections
from propspan.detector.sections import sections_of

PIECES = ["They lie. ", "No", " and so on", "\n\n", "   ", "叛徒" * 9, "。"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_sections_cover_the_text_and_their_parts_make_up_its_sentences(text):
    sentences = split_sentences(text)
    with patch.object(sections, "FULL_SECTION", re.compile(r"(?:\s*+\S){20}+(?=\s*\S)")):
        cut = list(sections_of(text, sentences))
    assert (cut[0].start, cut[-1].end) == (0, len(text))
    assert all(before.end == after.start for before, after in pairwise(cut))
    joined = [""] * len(sentences)
    for start, end, parts, first in cut:
        assert len("".join(text[start:end].split())) <= 20
        for index, (a, b) in enumerate(parts, first):
            joined[index] += text[start:end][a:b]
    assert joined == [text[a:b] for a, b in sentences]


def test_a_long_text_is_cut_between_sentences_however_it_was_saved():
    def sizes(gap):
        text = gap.join(["They lie to us all."] * 12_000)
        return [len(section.sentences) for section in sections_of(text, split_sentences(text))]

    assert sizes(" ") == sizes("\r\n\r\n") == [9999, 2001]
