"""Fit a detector's confidences and choose its thresholds, on validation articles alone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median_high

import numpy as np
from sklearn.linear_model import LogisticRegression

from propspan.core.document import Document, Prediction, Span
from propspan.core.sentences import split_sentences
from propspan.detector.candidates import Candidate, logit
from propspan.detector.decoding import calibrated, choose_spans, find_candidates, judge_sentences
from propspan.detector.manifest import Calibration, Decoding
from propspan.detector.reading import Array, Extent, Reading
from propspan.detector.results import DetectedSpan
from propspan.nn.ranking import name_techniques
from propspan.scoring.metrics import iou_f1, score_flc, score_si
from propspan.scoring.overlap import tally_matches
from propspan.systems.detector import Tuning
from propspan.training.thresholds import best_threshold

THRESHOLDS = tuple(step / 100 for step in range(5, 81))
SECOND_TECHNIQUE = (0.25, 0.3, 0.35, 0.4, 0.45, 0.5)
PLATEAU = 0.005
"""Scores this near the best one are as good as it, on a few dozen articles."""
LEAST_OF_EACH = 5
"""A calibration is fitted only to at least this many right cases, and as many wrong ones."""

Case = tuple[list[float], bool]
"""Some evidence, and whether the claim that it is for was right."""


class Split:
    """A split that the network has read, on which decodings can be tried cheaply."""

    def __init__(
        self,
        documents: Sequence[Document],
        readings: Sequence[Reading],
        techniques: Sequence[str],
        decoding: Decoding,
    ) -> None:
        self.techniques = techniques
        # Candidates are found in the sentences that a user would get, and not in the corpus's.
        self.articles = [
            (document, reading, find_candidates(reading, split_sentences(document.text), decoding))
            for document, reading in zip(documents, readings, strict=True)
        ]

    def score(self, task: str, decoding: Decoding) -> float:
        """F1 with techniques, or else the mean of SI and IoU F1, since SI alone can be gamed."""
        gold = {document.id: document.spans for document, _, _ in self.articles}
        found = {
            document.id: _plain(choose_spans(document.text, candidates, decoding, self.techniques))
            for document, _, candidates in self.articles
        }
        if task == "flc":
            return score_flc(found, gold).official.f1
        return (score_si(found, gold).official.f1 + iou_f1(found, gold)) / 2

    def predict(self, decoding: Decoding) -> Iterator[Prediction]:
        """Each article's spans, its sentences' verdicts and the techniques of its true spans."""
        for document, reading, candidates in self.articles:
            spans = choose_spans(document.text, candidates, decoding, self.techniques)
            lines = [(sentence.start, sentence.end) for sentence in document.sentences]
            verdicts = judge_sentences(reading, lines, spans, decoding)
            sentences = tuple(
                replace(sentence, flagged=verdict.propaganda, confidence=verdict.confidence)
                for sentence, verdict in zip(document.sentences, verdicts, strict=True)
            )
            given = [(span.start, span.end) for span in document.spans]
            classified = name_techniques(given, reading.classify(given), self.techniques)
            yield Prediction(document.id, sentences, _plain(spans), classified)


def choose_decoding(validation: Split, tuning: Tuning) -> Decoding:
    """Calibrate the confidences, and then choose the thresholds on them."""
    decoding = _calibrate(validation, tuning.temperature)

    def score(task: str, **change: float) -> float:
        return validation.score(task, decoding.model_copy(update=change))

    allowed = [t for t in THRESHOLDS if t >= tuning.least_threshold] or [tuning.least_threshold]
    threshold = middle_of_plateau({t: score(tuning.task, threshold=t) for t in allowed})
    second = middle_of_plateau(
        {s: score("flc", threshold=threshold, second_technique=s) for s in SECOND_TECHNIQUE}
    )
    return decoding.model_copy(update={"threshold": threshold, "second_technique": second})


def middle_of_plateau(scores: Mapping[float, float]) -> float:
    """The middle one of the settings that score about as well as the best."""
    best, _ = best_threshold(scores)
    return median_high(setting for setting, score in scores.items() if score >= best - PLATEAU)


def calibration_errors(split: Split, decoding: Decoding) -> dict[str, float]:
    """How far the confidences are from the share of right cases, in a mean over ten equal bins.

    This is the expected calibration error. For spans, only those that are shown count.
    """
    errors = {}
    for kind, cases in _cases(split).items():
        claims = [
            (calibrated(evidence, getattr(decoding, kind)), right) for evidence, right in cases
        ]
        if kind in ("span", "nested_span"):
            claims = [claim for claim in claims if claim[0] >= decoding.threshold]
        gaps: dict[int, float] = defaultdict(float)
        for confidence, right in claims:
            gaps[min(int(10 * confidence), 9)] += confidence - right
        if claims:
            errors[f"{kind}_calibration_error"] = sum(map(abs, gaps.values())) / len(claims)
    return errors


def _calibrate(validation: Split, temperature: float) -> Decoding:
    cases = _cases(validation)
    span = _regress(cases["span"], default=(0, 1))
    return Decoding(
        temperature=temperature,
        span=span,
        nested_span=_regress(cases["nested_span"], default=span),
        sentence=_regress(cases["sentence"], default=(0, 1, 0)),
        found_technique=_regress(cases["found_technique"], default=(0, 1)),
        given_technique=_regress(cases["given_technique"], default=(0, 1)),
    )


def _cases(split: Split) -> dict[str, list[Case]]:
    """The cases for each calibration, under its name in Decoding."""
    cases: dict[str, list[Case]] = defaultdict(list)
    for document, reading, candidates in split.articles:
        if not reading.starts:
            continue
        inner = [candidate for outer in candidates for candidate in outer.nested]
        cases["span"] += (_span_case(candidate, document) for candidate in candidates)
        cases["nested_span"] += (_span_case(candidate, document) for candidate in inner)
        cases["sentence"] += (
            (reading.sentence_evidence((sentence.start, sentence.end)), sentence.flagged)
            for sentence in document.sentences
        )
        for candidate in (*candidates, *inner):
            if spans := _matching_spans(candidate.extent, document.spans):
                row = candidate.techniques
                cases["found_technique"] += _technique_cases(row, spans, split.techniques)
        extents = sorted({(span.start, span.end) for span in document.spans})
        for extent, row in zip(extents, reading.classify(extents), strict=True):
            spans = [span for span in document.spans if (span.start, span.end) == extent]
            cases["given_technique"] += _technique_cases(row, spans, split.techniques)
    return cases


def _matching_spans(extent: Extent, spans: Sequence[Span]) -> list[Span]:
    """The spans whose intersection with the extent is over half of their union."""
    found = Span(*extent)
    return [span for span in filter(found.overlaps, spans) if tally_matches([found], [span]).f1]


def _span_case(candidate: Candidate, document: Document) -> Case:
    return candidate.evidence, bool(_matching_spans(candidate.extent, document.spans))


def _technique_cases(
    probabilities: Array, spans: Iterable[Span], techniques: Sequence[str]
) -> Iterator[Case]:
    """The two likeliest techniques, since either may be shown."""
    right = {span.technique for span in spans}
    for label in np.argsort(-probabilities, kind="stable")[:2].tolist():
        yield [logit(float(probabilities[label]))], techniques[label] in right


def _regress(cases: list[Case], default: Calibration) -> Calibration:
    truths = [truth for _, truth in cases]
    if min(truths.count(True), truths.count(False)) < LEAST_OF_EACH:
        return default
    model = LogisticRegression().fit([evidence for evidence, _ in cases], truths)
    return tuple(round(float(value), 4) for value in (*model.intercept_, *model.coef_[0]))


def _plain(spans: Iterable[DetectedSpan]) -> tuple[Span, ...]:
    return tuple(Span(span.start, span.end, span.technique, span.confidence) for span in spans)
