"""Finding articles that copy one another, whatever their ids, spacing and small edits."""

import heapq
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from propspan.core.document import Document

WORDS_IN_SHINGLE = 5
HASHES_IN_FINGERPRINT = 128
COPY_SIMILARITY = 0.5

Fingerprints = Mapping[str, list[int]]
"""For each article, the smallest hashes of its word 5-grams: enough to estimate Jaccard overlap."""


class Copy(NamedTuple):
    """An article that copies another, with the estimated share of 5-grams that they share."""

    article: str
    original: str
    similarity: float


def fingerprints_of(documents: Iterable[Document]) -> dict[str, list[int]]:
    """Compute each article's fingerprint, by its id."""
    return {document.id: _fingerprint(document.text) for document in documents}


def save_fingerprints(fingerprints: Fingerprints, corpus: Path) -> None:
    """Store the fingerprints of all of a corpus's articles in its folder."""
    (corpus / "fingerprints.json").write_text(json.dumps(fingerprints))


def load_fingerprints(corpus: Path, documents: Iterable[Document]) -> dict[str, list[int]]:
    """Give the stored fingerprints of some of a corpus's articles."""
    stored = json.loads((corpus / "fingerprints.json").read_bytes())
    return {document.id: stored[document.id] for document in documents}


def save_seen(seen: Fingerprints, folder: Path) -> None:
    """Record the articles that the model behind a folder of features or silver labels saw.

    Whatever learns from that folder has in effect seen them too, and must not be scored on them.
    """
    (folder / "seen.json").write_text(json.dumps(seen))


def load_seen(*folders: Path) -> dict[str, list[int]]:
    """Give all that the models behind these folders saw. A folder without a model adds nothing."""
    paths = filter(Path.exists, (folder / "seen.json" for folder in folders))
    return {id: hashes for path in paths for id, hashes in json.loads(path.read_bytes()).items()}


def find_copies(articles: Fingerprints, originals: Fingerprints) -> list[Copy]:
    """List each pair of an article and an original that share at least half of their 5-grams."""
    holders = defaultdict(set)
    for original, hashes in originals.items():
        for value in hashes:
            holders[value].add(original)
    pairs = (
        Copy(article, original, _similarity(set(hashes), set(originals[original])))
        for article, hashes in articles.items()
        for original in sorted({name for value in hashes for name in holders.get(value, ())})
    )
    return [pair for pair in pairs if pair.similarity >= COPY_SIMILARITY]


def _fingerprint(text: str) -> list[int]:
    words = re.findall(r"\w+", text.casefold())
    if not words:
        return []
    starts = range(max(1, len(words) - WORDS_IN_SHINGLE + 1))
    hashes = {zlib.crc32(" ".join(words[i : i + WORDS_IN_SHINGLE]).encode()) for i in starts}
    return heapq.nsmallest(HASHES_IN_FINGERPRINT, hashes)


def _similarity(first: set[int], second: set[int]) -> float:
    # The smallest hashes of the union are a random sample of it.
    sample = sorted(first | second)[:HASHES_IN_FINGERPRINT]
    return sum(value in first and value in second for value in sample) / len(sample)
