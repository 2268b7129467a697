"""A spaCy component that puts the detector's spans in `doc.spans`.

spaCy imports this module through an entry point whenever it makes a pipeline, so the detector and
torch are imported only when the component is added.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from propspan.detector.results import DetectedSpan

if TYPE_CHECKING:
    from propspan.detector.api import Detector


@dataclass
class PropagandaComponent:
    """Labels spans with their technique. They may overlap, so they are no `doc.ents`."""

    detector: Detector
    threshold: float | None
    language: str | None
    spans_key: str

    def __call__(self, doc: Doc) -> Doc:
        found = self.detector.detect(doc.text, self.threshold, language=self.language).spans
        spans = [_whole_tokens(doc, span) for span in found]
        # Lists beside the spans, as spaCy's own `spancat` has them. Extension attributes would be
        # shared by two spans that differ only in technique.
        values = {
            "scores": [span.confidence for span in found],
            "technique_scores": [span.technique_confidence for span in found],
            "quoted": [span.quoted for span in found],
        }
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, attrs=values, spans=spans)
        return doc


def _whole_tokens(doc: Doc, span: DetectedSpan) -> Span:
    tokens = doc.char_span(span.start, span.end, span.technique, alignment_mode="expand")
    assert tokens is not None, "A span is never blank, so it touches a token"
    return tokens


@Language.factory(
    "propspan",
    default_config={
        "model": "accurate",
        "encoder": None,
        "device": None,
        "precision": None,
        "threshold": None,
        "language": None,
        "spans_key": "propaganda",
    },
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    encoder: str | None,
    device: str | None,
    precision: str | None,
    threshold: float | None,
    language: str | None,
    spans_key: str,
) -> PropagandaComponent:
    """Load a detector for `nlp.add_pipe("propspan")`."""
    from propspan.detector.api import Detector

    return PropagandaComponent(
        Detector.load(model, encoder, device, precision), threshold, language, spans_key
    )
