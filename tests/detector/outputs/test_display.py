import pytest
from hypothesis import given
from hypothesis import strategies as st

from propspan.detector.outputs.display import harmless, pieces, shown_text
from propspan.detector.results import DetectedSpan, Detection


@given(st.lists(st.sets(st.integers(0, 10), min_size=2, max_size=2).map(sorted)))
def test_pieces_rebuild_the_text_and_every_span(extents):
    text = "01234😀6789"
    spans = tuple(DetectedSpan(a, b, text[a:b], "Doubt", 1) for a, b in sorted(extents))
    cut = list(pieces(Detection("a", text, spans, ())))
    assert "".join(piece.text for piece in cut) == text
    for index, span in enumerate(spans):
        assert "".join(piece.text for piece in cut if index in piece.inside) == span.text


def test_overrides_are_replaced_and_honest_direction_marks_are_not():
    honest = "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
    assert harmless(f"\x1b\x9b\u202d\u202e\ud83d{honest}") == "\ufffd" * 5 + honest


@pytest.mark.parametrize("end", ["\r", "\f", "\v", "\x85", "\u2028", "\u2029"])
def test_every_line_end_is_shown_as_one(end):
    assert shown_text(f"a{end}b") == "a\nb"
