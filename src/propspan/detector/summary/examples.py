"""Keep the surest passages behind each figure while the results stream past."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from operator import itemgetter
from typing import Any, NamedTuple

from propspan.detector.inputs.records import find_name
from propspan.detector.outputs.page.heading import TITLE
from propspan.detector.outputs.records import ResultRecord
from propspan.detector.summary.grouping import plain_value

FOR_A_GROUP = 5
FOR_A_PERIOD = 2
"""The passages that are kept of each technique, in quotations and outside them."""
CONTEXT = 160
"""The most characters of its sentence on either side of a span."""
LONGEST = 600
"""The most characters of a span, and of an article's title."""


class Excerpt(NamedTuple):
    """A span in its sentence. Excerpts sort by sureness, and the other fields break ties."""

    sureness: float
    """The chance of the span, times that of its technique where that is known."""
    id: str
    start: int
    before: str
    text: str
    after: str
    technique: str
    quoted: bool
    title: str
    period: str
    confidence: float
    technique_confidence: float | None


class Examples:
    """The surest passages of one group, or of one of its periods.

    Only the surest use of a wording is kept, so a slogan or an article that is given twice does
    not crowd out the rest. What is kept does not depend on the order in which it was offered.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[tuple[str, bool], list[Excerpt]] = defaultdict(list)

    def offer(self, record: ResultRecord, period: str) -> None:
        """Keep those of the article's spans that are among the surest so far."""
        id = str(record["id"])
        for span in record["spans"]:
            naming = span["technique_confidence"]
            sureness = span["confidence"] * (1 if naming is None else naming)
            kept = self._kept[span["technique"], bool(span["quoted"])]
            is_full = len(kept) == self._most
            if is_full and sureness < kept[-1].sureness:
                continue
            # A span takes the place of one with its wording, or else of the least sure.
            wording = _shortened(span["text"], 0, LONGEST).casefold()
            rival = next((each for each in kept if each.text.casefold() == wording), None)
            if rival := rival or (kept[-1] if is_full else None):
                if (sureness, id, span["start"]) < rival[:3]:
                    continue
                kept.remove(rival)
            excerpt = _excerpt(sureness, span, record, period)
            kept.append(max(excerpt, rival or excerpt))
            kept.sort(reverse=True)

    def surest_first(self) -> list[Excerpt]:
        """The kept passages of all techniques."""
        return sorted((each for kept in self._kept.values() for each in kept), reverse=True)


def _excerpt(
    sureness: float, span: Mapping[str, Any], record: ResultRecord, period: str
) -> Excerpt:
    start, end, fields = span["start"], span["end"], record["fields"]
    first, before = _sentence_at(start, record)
    last, after = _sentence_at(end - 1, record)
    titles = (plain_value(fields[name]) for each in TITLE if (name := find_name(each, fields)))
    return Excerpt(
        sureness,
        str(record["id"]),
        start,
        ("…" if start - first > CONTEXT else "")
        + before[max(0, start - first - CONTEXT) : start - first],
        _shortened(span["text"], 0, LONGEST),
        _shortened(after, end - last, CONTEXT),
        span["technique"],
        bool(span["quoted"]),
        _shortened(next(filter(None, titles), ""), 0, LONGEST),
        period,
        span["confidence"],
        span["technique_confidence"],
    )


def _sentence_at(offset: int, record: ResultRecord) -> tuple[int, str]:
    """The start and text of the last sentence that starts by this offset."""
    sentences = record["sentences"]
    if index := bisect_right(sentences, offset, key=itemgetter("start")):
        return sentences[index - 1]["start"], sentences[index - 1]["text"]
    return offset, ""


def _shortened(text: str, start: int, most: int) -> str:
    return text[start : start + most] + ("…" if len(text) - start > most else "")
