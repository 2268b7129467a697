from propspan.core.document import Document, Span


def test_sentences_keep_their_line_numbers_and_offsets():
    document = Document.from_lines("1", "Title\n\nAnna agrees.\r\nHe lied.\n", [Span(24, 28)])
    assert [(s.line, document.text_of(s), s.flagged) for s in document.sentences] == [
        (1, "Title", False),
        (3, "Anna agrees.\r", False),
        (4, "He lied.", True),
    ]


def test_a_span_that_ends_in_the_line_feed_does_not_flag_the_next_line():
    document = Document.from_lines("1", "One.\nTwo.", [Span(0, 5)])
    assert [sentence.flagged for sentence in document.sentences] == [True, False]


def test_only_a_line_feed_ends_a_line():
    assert len(Document.from_lines("1", "a\u2028b\x0cc\x85d").sentences) == 1
