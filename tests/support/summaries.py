"""Results made to order, for the tests of summaries."""

from propspan import DetectedSentence, DetectedSpan, Detection
from propspan.detector.outputs.json_lines import write_json_lines
from propspan.detector.results import Provenance

MODEL = Provenance("fast", "0123456789abcdef", 0.3, "1.0")
LOADED, DOUBT = "Loaded_Language", "Doubt"


def marked(text="vile", technique=LOADED, *, quoted=False, confidence=0.5, around=("So ", ".")):
    """One span, in a sentence of its own."""
    return text, technique, quoted, confidence, around


def result(id, *marks, words=100, model=MODEL, language="en", opening=None, **fields):
    """The result of an article that has a sentence for each mark. Its text follows from its id."""
    text = opening or f"This is {id}."
    spans, sentences = [], [DetectedSentence(0, len(text), text, False, 0.1)]
    for phrase, technique, quoted, confidence, (before, after) in marks:
        start, sentence = len(text) + 1, before + phrase + after
        text += f" {sentence}"
        first = start + len(before)
        sentences.append(DetectedSentence(start, len(text), sentence, True, confidence))
        spans.append(
            DetectedSpan(first, first + len(phrase), phrase, technique, confidence, 1.0, quoted)
        )
    return Detection(str(id), text, tuple(spans), tuple(sentences), words, language, model, fields)


def newspapers():
    """Two outlets of 12 articles over three months, and one of a single article.

    The Bugle has 36 spans in 1,200 words, of which 12 are quoted doubts. The Ledger has 24, all of
    them quoted. The Leaflet has 5 in 100 words.
    """
    for number in range(12):
        date = f"2024-{number % 3 + 1:02}-15"
        yield result(
            f"bugle-{number}",
            marked(f"vile {number}", confidence=0.5 + number / 100),
            marked("wicked", confidence=0.4),
            marked("so they say", DOUBT, quoted=True, confidence=0.9),
            outlet="Bugle",
            published=date,
            title=f"Story {number}",
        )
        quotation = marked("dreadful", quoted=True)
        yield result(f"ledger-{number}", quotation, quotation, outlet="Ledger", published=date)
    yield result("leaflet", *[marked()] * 5, outlet="Leaflet", published="")


def save(path, results):
    with path.open("w", encoding="utf-8") as out:
        write_json_lines(results, out)
    return path
