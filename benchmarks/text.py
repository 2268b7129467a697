"""python -m benchmarks.text MIRROR [pasting | sentences | language …]

Measure what happens to a text before the model reads it, for the tables of docs/text.md. MIRROR is
a folder of downloads, as for the tests. Run it with tests/ on PYTHONPATH.
"""

import json
import re
import sys
import tarfile
from collections import Counter
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from itertools import accumulate
from pathlib import Path

from support.pasting import PASTINGS, with_accents

from propspan import Article, Detection
from propspan.core.sentences import split_sentences
from propspan.detector.cleaning import CleanText
from propspan.detector.preparation import PreparedArticle

PASTED_ARTICLES = 30
Paragraph = list[str]


def members(archive: Path, pattern: str) -> dict[str, str]:
    """The texts in an archive, sorted by name."""
    with tarfile.open(archive) as files:
        found = {m.name: files.extractfile(m).read() for m in files if fnmatch(m.name, pattern)}
    return {name: found[name].decode() for name in sorted(found)}


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.lstrip("\ufeff").split("\n") if line.strip()]


def pasting(mirror: Path) -> Iterator[tuple]:
    """How many of the clean text's spans a disturbed text has, with and without cleaning."""
    from propspan import Detector
    from propspan.detector.model import Text

    detector = Detector.load("fast")
    texts = list(members(mirror / "ptc.tar.gz", "*/dev-articles/*.txt").values())
    texts = [with_accents(in_paragraphs(text)) for text in texts[:PASTED_ARTICLES]]
    expected = list(detector.detect_all(texts))
    for paste in PASTINGS:
        pasted = list(map(paste, texts))
        cleaned = [detection.spans for detection in detector.detect_all(pasted)]
        findings = detector.model.find([Text(t, split_sentences(t)) for t in pasted], None)
        raw = [found.spans for found in findings]
        same_raw, same_cleaned = (
            sum(map(shared_spans, expected, pasted, spans, strict=True)) for spans in (raw, cleaned)
        )
        yield (
            paste.__name__,
            f"{sum(len(detection.spans) for detection in expected)} spans",
            f"{same_raw} the same without cleaning",
            f"{same_cleaned} with it",
            f"of {sum(map(len, cleaned))} found",
        )


def in_paragraphs(text: str) -> str:
    title, *lines = lines_of(text)
    return "\n\n".join([title, *(" ".join(lines[i : i + 4]) for i in range(0, len(lines), 4))])


def shared_spans(expected: Detection, pasted: str, spans) -> int:
    """Spans are the same if they have the same technique, and the same first and last letter."""

    def places(text, spans):
        clean = CleanText(text)
        letters = [0, *accumulate(map(str.isalnum, clean.text))]
        extents = (clean.to_clean((span.start, span.end)) for span in spans)
        return Counter(
            (letters[start], letters[end], span.technique)
            for (start, end), span in zip(extents, spans, strict=True)
        )

    return (places(expected.text, expected.spans) & places(pasted, spans)).total()


def sentences(mirror: Path) -> Iterator[tuple]:
    """Each paragraph's gold sentences are joined with spaces, and split again."""
    import sentencex

    ptc = members(mirror / "ptc.tar.gz", "*/dev-articles/*.txt").values()
    # Every other GUM document, from the first on, was read while the rules were written.
    gum = list(members(mirror / "gum.tar.gz", "*.conllu").values())[1::2]
    gold = {
        "PTC dev": [lines_of(part) for text in ptc for part in text.split("\n\n")],
        "GUM": [
            re.findall(r"^# text = (.*\S)", part, re.MULTILINE)
            for text in gum
            for part in text.split("# newpar")
        ],
    }
    splitters = {
        "propspan": lambda text: [text[start:end] for start, end in split_sentences(text)],
        "sentencex": lambda text: sentencex.segment("en", text),
    }
    for corpus, paragraphs in gold.items():
        for name, split in splitters.items():
            yield corpus, name, *boundary_scores(paragraphs, split)


def boundary_scores(paragraphs: list[Paragraph], split: Callable) -> tuple[str, ...]:
    def ends(parts):
        lengths = [len("".join(part.split())) for part in parts if part.strip()]
        return set(accumulate(lengths[:-1]))

    pairs = [(ends(gold), ends(split(" ".join(gold)))) for gold in paragraphs]
    right = sum(len(gold & found) for gold, found in pairs)
    gold, found = (sum(map(len, side)) for side in zip(*pairs, strict=True))
    scores = {"P": right / found, "R": right / gold, "F1": 2 * right / (gold + found)}
    return f"{gold} ends", *(f"{name} {100 * score:.1f}" for name, score in scores.items())


def language(mirror: Path) -> Iterator[tuple]:
    """How many texts an English model turns away, and which languages they are given."""
    import pandas as pd

    sets = {"PTC": list(members(mirror / "ptc.tar.gz", "*-articles/*.txt").values())}
    allsides = members(mirror / "allsides.tar.gz", "*.json").values()
    sets["AllSides"] = [json.loads(article)["content_original"] for article in allsides]
    for name, text in members(mirror / "ntrex.tar.gz", "*.txt").items():
        code, lines = name.split(".")[-2], lines_of(text)
        sets[f"NTREX {code}, lines"] = lines
        sets[f"NTREX {code}, 16 lines"] = [
            "\n".join(lines[i : i + 16]) for i in range(0, len(lines), 16)
        ]
    for code, posts in pd.read_parquet(mirror / "unlp2025-train.parquet").groupby("lang"):
        sets[f"UNLP {code}"] = list(posts["content"])
    for name, texts in sets.items():
        judged = [PreparedArticle(Article("", text)).judge_language(["en"]) for text in texts]
        named = Counter(language for language, _ in judged).most_common(4)
        yield name, f"{sum(foreign for _, foreign in judged)} of {len(texts)} turned away", named


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (pasting, sentences, language)}
    for name in sys.argv[2:] or measures:
        for row in measures[name](Path(sys.argv[1])):
            print(*row, sep=" | ", flush=True)
