"""Convert between documents and the token labels that a tagger sees.

A tagger gives each token one label within one sentence. Gold spans can overlap and cross sentences,
so some are lost or cut on the way, and those are counted.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from math import ceil

from propspan.core.document import Document, Span
from propspan.nn.alignment import Tokens
from propspan.nn.encoder import Encoder

Tag = tuple[int, bool]
"""A label, where 0 is none and n is the nth technique, and whether it begins a span."""


@dataclass(frozen=True)
class Piece:
    """A sentence, or a part of one that is too long. It has at least one token."""

    ids: list[int]
    tags: list[Tag]
    starts_word: list[bool]
    sentence: int
    """The index of its sentence among the sentences of all the documents."""
    flagged: bool

    def __len__(self) -> int:
        return len(self.ids)


class Tagging:
    """Documents cut into pieces that fit the encoder, with the way back from tags to spans."""

    def __init__(
        self,
        documents: Sequence[Document],
        encoder: Encoder,
        techniques: Sequence[str],
        max_length: int,
    ) -> None:
        self.documents, self.techniques = documents, techniques
        self.tokens = [
            Tokens.of(
                d.text, [(s.start, s.end) for s in d.sentences], encoder.tokenizer.backend_tokenizer
            )
            for d in documents
        ]
        self.pieces: list[Piece] = []
        self._sentence_starts: list[set[int]] = []
        self._cuts: list[set[int]] = []
        sentences_before, room = 0, encoder.room(max_length)
        for document, tokens in zip(documents, self.tokens, strict=True):
            tags, words = self._gold_tags(document, tokens), set(tokens.word_starts(document.text))
            sentences = [tokens.within(s.start, s.end) for s in document.sentences]
            self._sentence_starts.append({sentence.start for sentence in sentences})
            self._cuts.append({part.start for s in sentences for part in _parts(s, room)[1:]})
            for number, sentence in enumerate(sentences):
                for part in _parts(sentence, room):
                    start, stop = part.start, part.stop
                    first_label, _ = tags[start]
                    piece = Piece(
                        tokens.ids[start:stop],
                        [(first_label, True), *tags[start + 1 : stop]],
                        [index in words or index == start for index in part],
                        sentences_before + number,
                        document.sentences[number].flagged,
                    )
                    self.pieces.append(piece)
            sentences_before += len(sentences)

    def spans(self, tags: Sequence[Sequence[Tag]]) -> list[tuple[Span, ...]]:
        """Join each piece's tags into each document's spans."""
        remaining = chain.from_iterable(tags)
        return [
            tuple(self._decode(number, list(islice(remaining, len(tokens)))))
            for number, tokens in enumerate(self.tokens)
        ]

    def count_lost_spans(self, tags: Sequence[Sequence[Tag]]) -> dict[str, float]:
        """Count the gold spans that do not survive as the given gold tags of the pieces."""
        counts = Counter(gold_spans=0, gold_spans_lost=0, gold_spans_cut_or_joined=0)
        for document, tokens, kept in zip(
            self.documents, self.tokens, self.spans(tags), strict=True
        ):
            for span in document.spans:
                heirs = [s for s in kept if s.technique == span.technique and s.overlaps(span)]
                ranges = [tokens.within(s.start, s.end) for s in (span, *heirs)]
                counts["gold_spans"] += 1
                counts["gold_spans_lost"] += not heirs
                counts["gold_spans_cut_or_joined"] += bool(heirs) and ranges[1:] != ranges[:1]
        return dict(counts)

    def _gold_tags(self, document: Document, tokens: Tokens) -> list[Tag]:
        """Tag each token. Where spans overlap, the shorter one gets the tokens that they share."""
        owners: list[Span | None] = [None] * len(tokens)
        for span in sorted(document.spans, key=lambda span: span.start - span.end):
            if span.technique in self.techniques:
                inside = tokens.within(span.start, span.end)
                owners[inside.start : inside.stop] = [span] * len(inside)
        labels = {technique: label for label, technique in enumerate(self.techniques, start=1)}
        return [
            (labels[owner.technique] if owner and owner.technique else 0, owner is not before)
            for before, owner in zip([None, *owners], owners, strict=False)
        ]

    def _decode(self, number: int, tags: list[Tag]) -> Iterator[Span]:
        tokens, first = self.tokens[number], 0
        for index, ((label, _), (next_label, begins)) in enumerate(pairwise([*tags, (0, True)]), 1):
            # A piece always begins a span, also where it only goes on with a long sentence.
            begins = begins and index not in self._cuts[number]
            if begins or next_label != label or index in self._sentence_starts[number]:
                if label:
                    yield Span(
                        tokens.starts[first], tokens.ends[index - 1], self.techniques[label - 1]
                    )
                first = index


def _parts(tokens: range, room: int) -> list[range]:
    """Cut a sentence into the fewest parts that fit, of even length so that each has context."""
    count = ceil(len(tokens) / room)
    return [tokens[len(tokens) * i // count : len(tokens) * (i + 1) // count] for i in range(count)]
