"""Windows, repeats, and decoding without a segment head, on outputs that the test writes itself."""

import re
from math import log1p

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from propspan.detector.architecture import Architecture
from propspan.detector.decoding import choose_spans, find_candidates
from propspan.detector.manifest import Decoding, PassageRules
from propspan.detector.network import INSIDE, SUMMARY_WIDTH, Encoded, Network
from propspan.detector.reading import Reading
from propspan.detector.repeats import REACH, Repeats
from propspan.detector.stems import english_stems


@pytest.fixture(scope="module")
def network(encoders):
    network = Network(Architecture(encoder=encoders["roberta"], window=16, context=4), 3).eval()
    # With a silent span head, a span's technique is what its tokens vote for.
    for parameter in network.span_head.parameters():
        torch.nn.init.zeros_(parameter)
    return network


def decode(network, text, marks, **rules):
    """The spans that come of being sure that each pattern shows its technique."""
    article = network.prepare(text)
    outputs = torch.full((len(article.tokens), SUMMARY_WIDTH + 5), -9.0)
    for pattern, technique, *logit in marks:
        for match in re.finditer(pattern, text):
            tokens = article.tokens.within(*match.span())
            columns = [INSIDE, INSIDE + 1 + "ABC".index(technique)]
            outputs[tokens.start : tokens.stop, columns] = logit[0] if logit else 20
    reading = Reading(text, article, Encoded(outputs, outputs[:, :0]), network)
    by_peak = (0, 1, 0, 0)
    decoding = Decoding(
        threshold=0, passages=PassageRules(**rules), span=by_peak, nested_span=by_peak
    )
    spans = choose_spans(text, find_candidates(reading, (), decoding), decoding, "ABC")
    return [(span.start, text[span.start : span.end], span.technique) for span in spans]


@pytest.mark.parametrize(
    ("text", "marks", "expected"),
    [
        ("Anna agrees.\r\nHe lied.", [("He", "A")], [(14, "He", "A")]),
        ("Liars, all.", [("Liars,", "A")], [(0, "Liars", "A")]),
        ("é 😀 \x07 “vile” men", [("“vile”", "B")], [(7, "vile", "B")]),
        ("so vile", [("vile", "A"), ("vile", "C")], [(3, "vile", "A"), (3, "vile", "C")]),
        (
            "stop the vile men now",
            [("stop.*now", "A"), ("vile", "B")],
            [(0, "stop the vile men now", "A"), (9, "vile", "B")],
        ),
        ("Liars\n\nThieves", [("\\w+", "A")], [(0, "Liars", "A"), (7, "Thieves", "A")]),
        ("the " * 3000 + "vile men", [("vile men", "A")], [(12000, "vile men", "A")]),
        ("vile " * 99 + "men", [(".+", "A")], [(0, "vile " * 99 + "men", "A")]),
    ],
    ids=["CR", "first", "emoji", "two labels", "nested", "paragraphs", "far", "across windows"],
)
def test_marked_tokens_become_whole_spans(network, text, marks, expected):
    assert decode(network, text, marks) == expected


@pytest.mark.parametrize("word", ["won't", "won’t", "they’re"])
def test_a_span_keeps_the_end_of_a_contraction(network, word):
    assert decode(network, f"No, {word}.", [(word, "A")]) == [(4, word, "A")]


@pytest.mark.parametrize(
    ("gap", "spans"), [("\r\n", 1), ("\r", 1), ("\r\r", 2), ("\r\n \r\n", 2), ("\u2029", 2)]
)
def test_only_a_blank_line_ends_a_span_however_it_is_written(network, gap, spans):
    assert len(decode(network, f"Liars{gap}Thieves", [("\\w+", "A")])) == spans


def test_a_short_gap_can_be_closed(network):
    marks = [("vile", "A"), ("men", "A")]
    assert len(decode(network, "vile old men", marks, gap=0)) == 2
    assert decode(network, "vile old men", marks, gap=1) == [(0, "vile old men", "A")]


def test_a_sure_phrase_sheds_doubtful_words_and_an_evenly_doubtful_clause_stays(network):
    text, doubtful = "stop the vile men now", [(".+", "A", -1)]
    decoding = {"inside": 0.2, "share_of_peak": 0.45}
    assert decode(network, text, doubtful, **decoding) == [(0, text, "A")]
    assert decode(network, text, [*doubtful, ("vile", "A")], **decoding) == [(9, "vile", "A")]


def test_a_nested_span_needs_a_content_word(network):
    text = "they spit on our flag now"
    assert decode(network, text, [(".+", "A"), ("on our", "B")]) == [(0, text, "A")]
    assert decode(network, text, [(".+", "A"), ("our flag", "B")])[1] == (13, "our flag", "B")


@given(st.lists(st.sampled_from(["the ", "End. ", "x", "😀", "\n", "Zzqj" * 12]), max_size=60))
def test_each_token_is_in_exactly_one_window(network, pieces):
    article = network.prepare("".join(pieces))
    owned = [token for window in article.windows for token in window.own]
    assert owned == list(range(len(article.tokens)))
    assert all(set(w.own) <= set(w.seen) and len(w) <= 16 + 2 * 4 for w in article.windows)


def test_repeats_are_counted_by_stem_in_the_text_and_among_the_spans():
    text = "The rigged votes. A rigged vote! Rigging of the vote." + " " * REACH + "rigged vote"
    first, second = Repeats(english_stems(text)).of_spans([(0, 16), (18, 31)])
    assert first == [0, log1p(2), 1, 0, log1p(1), 1]
    assert second == [log1p(1), log1p(1), 1, log1p(1), 0, 1]
    assert Repeats(english_stems(text)).of_spans([(0, 3)]) == [[0] * 6]
