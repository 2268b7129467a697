from dataclasses import replace

from propspan.core.document import Document, Prediction, Span
from propspan.reporting.analysis.listings import confusions, sentence_errors, span_errors

SPANS = [Span(0, 5, "A"), Span(0, 5, "B"), Span(10, 14, "A")]
DOCUMENT = Document.from_lines("7", "Liars win\nvile <b>\ncalm\nquiet", SPANS)


def test_sentence_errors_come_most_confident_first():
    sentences = [
        replace(sentence, flagged=probability > 0.5, confidence=probability)
        for sentence, probability in zip(DOCUMENT.sentences, [0.4, 0.1, 0.6, 0.9], strict=True)
    ]
    groups = sentence_errors([(DOCUMENT, Prediction("7", tuple(sentences)))], None)
    assert {kind: [e.split()[0] for e in examples] for kind, examples in groups.items()} == {
        "False positives": ["quiet", "calm"],
        "False negatives": ["vile", "Liars"],
    }


def test_spans_are_missed_spurious_or_correct_and_the_text_stays_text():
    found = (Span(0, 9, "A"), Span(10, 14, "B"), Span(19, 23, "A"))
    assert span_errors([(DOCUMENT, Prediction("7", spans=found))], "A") == {
        "Missed": [r"<b>vile</b> \<b\> (7, 10 to 14)"],
        "Spurious": ["<b>calm</b> (7, 19 to 23)"],
        "Correct": ["<b>Liars win</b> (7, 0 to 9)"],
    }


def test_two_labels_in_another_order_are_no_confusion():
    classified = (Span(0, 5, "B", 0.6), Span(0, 5, "A", 0.3), Span(10, 14, "C", 0.5))
    groups = confusions([(DOCUMENT, Prediction("7", classified=classified))], "A")
    assert {kind: len(examples) for kind, examples in groups.items()} == {"Taken for C": 1}
