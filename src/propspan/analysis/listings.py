"""The job that lists a run's errors, like Tables 3, 5 and 7 of Vorakitphan et al."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from propspan.analysis.settings import Listing
from propspan.corpora.corpus import Corpus
from propspan.document import Document, Prediction, Span
from propspan.errors import UserError
from propspan.training.record import read_predictions

CONTEXT_CHARACTERS = 80
Pairs = Sequence[tuple[Document, Prediction]]
Groups = dict[str, list[str]]
"""Each kind of case with its examples, the most telling first."""


def list_errors(output: Path, listing: Listing, run: Path, score: Path, corpus: Path) -> None:
    gold = Corpus.load(corpus)
    validation = {
        row["epoch"]: row["value"]
        for row in json.loads((score / "scores.json").read_bytes())
        if (row["task"], row["split"], row["metric"]) == (listing.task, "validation", "f1")
    }
    if not validation:
        raise UserError(f"listings: {listing.experiment} does not do the task {listing.task}")
    if listing.technique and listing.technique not in gold.techniques:
        raise UserError(f"listings: {listing.technique} is not one of {', '.join(gold.techniques)}")
    epoch = max(validation, key=validation.__getitem__)
    predictions = dict(read_predictions(run, gold.evaluation_name))[epoch]
    pairs = list(zip(gold.evaluation, predictions, strict=True))
    kinds = {"slc": sentence_errors, "flc": span_errors, "tc": confusions}
    lines = [f"# {listing.experiment} on {listing.corpus} {gold.evaluation_name}, epoch {epoch}"]
    lines += [f"\n{_escaped(listing.technique)}"] if listing.technique else []
    for heading, examples in kinds[listing.task](pairs, listing.technique).items():
        lines += ["", f"## {_escaped(heading)} ({len(examples)})", ""]
        lines += [f"- {example}" for example in examples[: listing.examples]]
    (output / "listing.md").write_text("\n".join([*lines, ""]), encoding="utf-8")


def sentence_errors(pairs: Pairs, technique: str | None) -> Groups:
    errors = [
        (predicted.confidence or 0, gold.flagged, document, gold)
        for document, prediction in pairs
        for gold, predicted in zip(document.sentences, prediction.sentences or (), strict=True)
        if gold.flagged != predicted.flagged
    ]
    errors.sort(key=lambda error: error[0] if error[1] else -error[0])
    groups: Groups = {"False positives": [], "False negatives": []}
    for probability, missed, document, sentence in errors:
        text = _escaped(document.text_of(sentence))
        example = f"{text} ({document.id}, line {sentence.line}, probability {probability:.2f})"
        groups["False negatives" if missed else "False positives"].append(example)
    return groups


def span_errors(pairs: Pairs, technique: str | None) -> Groups:
    """A span counts as found if a span of the same technique overlaps it."""
    groups: Groups = {"Missed": [], "Spurious": [], "Correct": []}
    for document, prediction in pairs:
        gold, found = (
            [span for span in spans if span.technique == technique]
            for spans in (document.spans, prediction.spans or ())
        )
        for span in gold:
            if not any(map(span.overlaps, found)):
                groups["Missed"].append(_in_context(document, span))
        for span in found:
            kind = "Correct" if any(map(span.overlaps, gold)) else "Spurious"
            groups[kind].append(_in_context(document, span))
    return groups


def confusions(pairs: Pairs, technique: str | None) -> Groups:
    """The labels of one span are matched as a whole, as in scoring: their order means nothing."""
    groups: Groups = defaultdict(list)
    for document, prediction in pairs:
        gold, predicted = (
            Counter(Span(span.start, span.end, span.technique) for span in spans)
            for spans in (document.spans, prediction.classified or ())
        )
        missed, wrong = (
            sorted(spans.elements(), key=lambda span: (span.start, span.end))
            for spans in (gold - predicted, predicted - gold)
        )
        for truth, guess in zip(missed, wrong, strict=True):
            if truth.technique == technique:
                groups[f"Taken for {guess.technique}"].append(_in_context(document, truth))
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _in_context(document: Document, span: Span) -> str:
    before = document.text[max(0, span.start - CONTEXT_CHARACTERS) : span.start].rpartition("\n")[2]
    after = document.text[span.end : span.end + CONTEXT_CHARACTERS].partition("\n")[0]
    marked = f"{_escaped(before)}<b>{_escaped(document.text_of(span))}</b>{_escaped(after)}"
    return f"{marked} ({document.id}, {span.start} to {span.end})"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", re.sub(r"\s+", " ", text))
