import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.core.document import Document, Span
from propspan.nn.encoder import Encoder
from propspan.systems.shared.tagging import Tagging


@pytest.fixture(scope="module", params=["bert", "roberta"])
def encoder(request, encoders):
    return Encoder(encoders[request.param])


def round_trip(encoder, document, max_length=128):
    tagging = Tagging([Document("blank", ""), document], encoder, ["A", "B"], max_length)
    assert all(0 < len(encoder.framed(piece.ids)) - 2 <= max_length - 2 for piece in tagging.pieces)
    assert all(piece.starts_word[0] for piece in tagging.pieces)
    tags = [piece.tags for piece in tagging.pieces]
    nothing, spans = tagging.spans(tags)
    assert nothing == ()
    return spans, tagging.count_lost_spans(tags)


@given(data=st.data(), max_length=st.integers(4, 12))
def test_spans_that_a_tagger_can_hold_come_back_whole_however_a_line_is_cut(
    encoder, data, max_length
):
    text, spans = "", []
    phrases = st.lists(st.sampled_from(["the", "harbour", "é", "Zzq", "?"]), min_size=1, max_size=9)
    for words in data.draw(st.lists(phrases, max_size=6)):
        phrase, technique = " ".join(words), data.draw(st.sampled_from([None, "A", "B"]))
        # Where a line is cut, two spans of one technique that meet there would look like one.
        text += data.draw(st.sampled_from([" the ", "\n", "\n\n"]))
        spans += [Span(len(text), len(text + phrase), technique)] if technique else []
        text += phrase
    kept, losses = round_trip(encoder, Document.from_lines("1", text, spans), max_length)
    assert list(kept) == spans
    assert losses == {"gold_spans": len(spans), "gold_spans_lost": 0, "gold_spans_cut_or_joined": 0}


@pytest.mark.parametrize(
    ("spans", "kept", "lost", "cut"),
    [
        ([Span(0, 3, "A"), Span(4, 11, "A")], ["the", "harbour"], 0, 0),
        ([Span(0, 3, "A"), Span(0, 3, "B")], ["the"], 1, 0),
        ([Span(0, 16, "A"), Span(4, 11, "B")], ["the", "harbour", "levy"], 0, 1),
        ([Span(12, 20, "A")], ["levy", "the"], 0, 1),
        ([Span(3, 4, "A"), Span(90, 99, "A")], [], 2, 0),
    ],
    ids=["neighbours", "two labels", "nested", "across lines", "no token"],
)
def test_what_cannot_be_held_is_counted(encoder, spans, kept, lost, cut):
    document = Document.from_lines("1", "the harbour levy\nthe end", spans)
    found, losses = round_trip(encoder, document)
    assert [document.text_of(span) for span in found] == kept
    assert (losses["gold_spans_lost"], losses["gold_spans_cut_or_joined"]) == (lost, cut)
