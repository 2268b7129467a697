"""The job that lists a run's errors, like Tables 3, 5 and 7 of Vorakitphan et al."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from propspan.core.document import Document, Prediction, Span
from propspan.core.errors import UserError
from propspan.data.corpora.corpus import Corpus
from propspan.detector.outputs.escaping import for_markdown
from propspan.reporting.analysis.chosen import chosen_predictions
from propspan.reporting.analysis.errors import label_pairs
from propspan.reporting.analysis.settings import Listing

CONTEXT_CHARACTERS = 80
Pairs = Sequence[tuple[Document, Prediction]]
Groups = dict[str, list[str]]
"""Each kind of case with its examples, the most telling first."""


def list_errors(output: Path, listing: Listing, run: Path, collected: Path, corpus: Path) -> None:
    """Write examples of each kind of error, at the epoch that the study's tables report."""
    gold = Corpus.load(corpus)
    key = listing.experiment, listing.corpus, listing.task
    chosen = chosen_predictions(run, collected, key, gold.evaluation_name)
    if not chosen:
        raise UserError(f"listings: {listing.experiment} does not do the task {listing.task}")
    if listing.technique and listing.technique not in gold.techniques:
        raise UserError(f"listings: {listing.technique} is not one of {', '.join(gold.techniques)}")
    epoch, predictions = chosen
    pairs = list(zip(gold.evaluation, predictions, strict=True))
    kinds = {"slc": sentence_errors, "flc": span_errors, "tc": confusions}
    lines = [f"# {listing.experiment} on {listing.corpus} {gold.evaluation_name}, epoch {epoch}"]
    lines += [f"\n{for_markdown(listing.technique)}"] if listing.technique else []
    for heading, examples in kinds[listing.task](pairs, listing.technique).items():
        lines += ["", f"## {for_markdown(heading)} ({len(examples)})", ""]
        lines += [f"- {example}" for example in examples[: listing.examples]]
    (output / "listing.md").write_text("\n".join([*lines, ""]), encoding="utf-8")


def sentence_errors(pairs: Pairs, technique: str | None) -> Groups:
    """Give the sentences that were flagged wrongly or missed, the surest mistake first."""
    errors = [
        (predicted.confidence or 0, gold.flagged, document, gold)
        for document, prediction in pairs
        for gold, predicted in zip(document.sentences, prediction.sentences or (), strict=True)
        if gold.flagged != predicted.flagged
    ]
    errors.sort(key=lambda error: error[0] if error[1] else -error[0])
    groups: Groups = {"False positives": [], "False negatives": []}
    for probability, missed, document, sentence in errors:
        text = for_markdown(document.text_of(sentence))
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
    """Give the given spans of a technique that were taken for another."""
    groups: Groups = defaultdict(list)
    for document, prediction in pairs:
        for truth, guess in label_pairs(prediction.classified or (), document.spans):
            if truth.technique == technique != guess.technique:
                groups[f"Taken for {guess.technique}"].append(_in_context(document, truth))
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def _in_context(document: Document, span: Span) -> str:
    before = document.text[max(0, span.start - CONTEXT_CHARACTERS) : span.start].rpartition("\n")[2]
    after = document.text[span.end : span.end + CONTEXT_CHARACTERS].partition("\n")[0]
    marked = (
        f"{for_markdown(before)}<b>{for_markdown(document.text_of(span))}</b>{for_markdown(after)}"
    )
    return f"{marked} ({document.id}, {span.start} to {span.end})"
