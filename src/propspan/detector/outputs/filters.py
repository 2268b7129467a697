"""Leave spans out of a result, so that its sentences' flags still agree with its spans."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace

from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.ranges import merged
from propspan.detector.results import DetectedSentence, DetectedSpan, Detection


def without_quoted(detection: Detection) -> Detection:
    """The result with only the spans that are the writer's own wording."""
    if any(span.quoted is None for span in detection.spans):
        raise UserError(
            f"{detection.id}: this result does not say which spans are quoted; "
            "run `propspan detect` on the article again"
        )
    own = [span for span in detection.spans if not span.quoted]
    return replace(_keeping(detection, own), quoted_left_out=True)


def at_threshold(detection: Detection, threshold: float) -> Detection:
    """The result at a higher threshold than the one that it was made with."""
    if model := detection.model:
        if threshold < model.threshold:
            raise UserError(
                f"{detection.id}: this result has no spans under its threshold of "
                f"{model.threshold:g}; run `propspan detect --threshold {threshold:g}` for those"
            )
        detection = replace(detection, model=replace(model, threshold=threshold))
    return _keeping(detection, [span for span in detection.spans if span.confidence >= threshold])


def holding_spans(
    sentences: Iterable[DetectedSentence], spans: Iterable[DetectedSpan]
) -> Iterator[tuple[DetectedSentence, bool]]:
    """Each sentence, with whether one of the spans reaches into it."""
    marked = merged(Span(span.start, span.end) for span in spans)
    for sentence in sentences:
        first = bisect_right(marked, sentence.start, key=lambda extent: extent[1])
        yield sentence, first < len(marked) and marked[first][0] < sentence.end


def _keeping(detection: Detection, spans: list[DetectedSpan]) -> Detection:
    sentences = (
        replace(sentence, propaganda=holds)
        for sentence, holds in holding_spans(detection.sentences, spans)
    )
    return replace(detection, spans=tuple(spans), sentences=tuple(sentences))
