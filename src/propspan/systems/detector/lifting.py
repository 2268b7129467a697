"""Make a detector as ready to mark other languages as the one that it learned in.

A multilingual encoder ranks the places in a translation much as in the original, but is less sure
of them. So each language gets a lift: what its logits lack, on the same articles, around the rank
at which the original's are cut off.
"""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from tqdm import tqdm

from propspan.core.errors import UserError
from propspan.core.sentences import split_sentences
from propspan.data.corpora.translations import Articles, Translations
from propspan.detector.candidates import Candidate, logit
from propspan.detector.decoding import calibrated, choose_spans, find_candidates, judge_sentences
from propspan.detector.manifest import Decoding, Lift, Manifest
from propspan.detector.reading import Reader


class Found(NamedTuple):
    """What a detector makes of one article, before any threshold."""

    text: str
    candidates: list[Candidate]
    sentence_confidences: list[float]


def with_lifts(
    manifest: Manifest, reader: Reader, translations: Translations, others: Sequence[str]
) -> tuple[Manifest, dict[str, float]]:
    """Give a manifest that reads the other languages too, and how even it is on unseen articles.

    A language without translations gets the median lift.
    """
    own = next((code for code in manifest.languages if code in translations.learning), None)
    if own is None:
        raise UserError(
            f"`other_languages` needs a corpus in one of {', '.join(translations.learning)}. "
            "Set `tuning: {other_languages: []}` and run again, which keeps the training."
        )
    decoding = manifest.decoding
    learning = _read(reader, translations.learning, decoding)
    lifts = {
        code: _lift(learning[own], found, decoding)
        for code, found in learning.items()
        if code not in manifest.languages
    }
    usual = Lift(*(round(median(values), 4) for values in zip(*lifts.values(), strict=True)))
    added = [code for code in others if code not in manifest.languages]
    lifted = manifest.model_copy(
        update={
            "languages": (*manifest.languages, *added),
            "lifts": {code: lifts.get(code, usual) for code in added},
        }
    )
    return lifted, _counts(_read(reader, translations.measuring, decoding), lifted)


def shortfall(original: Iterable[float], translated: Iterable[float], marked: int) -> float:
    """The mean gap between two sets of confidences' logits, at the ranks around `marked`."""
    ranks = slice(marked // 2, marked * 3 // 2 + 1)
    first, second = (sorted(each, reverse=True)[ranks] for each in (original, translated))
    gaps = [logit(a) - logit(b) for a, b in zip(first, second, strict=False)]
    return round(fmean(gaps or [0]), 4)


def _read(reader: Reader, articles: Articles, decoding: Decoding) -> dict[str, list[Found]]:
    found: dict[str, list[Found]] = {code: [] for code in articles}
    for code, texts in tqdm(articles.items(), "Translations"):
        for reading in reader.read(texts, [code] * len(texts)):
            extents = split_sentences(reading.text)
            sentences = [s.confidence for s in judge_sentences(reading, extents, (), decoding)]
            candidates = find_candidates(reading, extents, decoding)
            found[code].append(Found(reading.text, candidates, sentences))
    return found


def _lift(original: list[Found], translated: list[Found], decoding: Decoding) -> Lift:
    both = original, translated
    spans = [
        [calibrated(c.evidence, decoding.span) for found in each for c in found.candidates]
        for each in both
    ]
    sentences = [[c for found in each for c in found.sentence_confidences] for each in both]
    marked = sum(confidence >= decoding.threshold for confidence in spans[0])
    return Lift(
        shortfall(spans[0], spans[1], marked), shortfall(sentences[0], sentences[1], marked)
    )


def _counts(articles: Mapping[str, list[Found]], manifest: Manifest) -> dict[str, float]:
    """The spans in each language, with its lift and without, as notes of the run."""
    return {
        f"{name}/{code}": sum(
            len(choose_spans(found.text, found.candidates, decoding, manifest.techniques))
            for found in articles[code]
        )
        for code in articles
        for name, decoding in (
            ("translated_spans", manifest.decoding_for(code)),
            ("translated_spans_unlifted", manifest.decoding),
        )
    }
