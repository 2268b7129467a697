"""From a folder to a corpus in its splits, or to a list of all that is wrong with it.

A reader for each format fills a draft with what the files say. Everything else is the same for all
formats: the checks of ids, offsets and labels, the sentences, and the splits.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import get_close_matches

from propspan.core.document import Document
from propspan.core.errors import UserError
from propspan.core.faults import quoted, refuse
from propspan.core.sentences import split_sentences
from propspan.data.corpora.corpus import Corpus
from propspan.data.corpora.own.draft import Draft, DraftArticle
from propspan.data.corpora.own.offsets import settle_offsets
from propspan.data.corpora.own.readers import read_draft
from propspan.data.corpora.own.units import settle_units
from propspan.data.corpora.settings import OwnCorpus
from propspan.data.corpora.splits import hold_out

MOST_FAULTS = 200
ONLY_LABEL = "Propaganda"
"""The label of every span in a corpus that names none."""


def read_own(settings: OwnCorpus, tell: Callable[[str], None] | None = None) -> Corpus:
    """Read and check a corpus. `tell` hears what was left out, and what was assumed."""
    draft = read_draft(settings.folder, settings.format)
    draft.faults += _clashes(draft.articles)
    settle_units(draft, settings.whole_words, prefer_utf16=settings.format == "doccano")
    settle_offsets(draft, settings.whole_words)
    _spell_labels(draft, settings.labels)
    refuse(dict.fromkeys(draft.faults), MOST_FAULTS)
    if tell:
        for note in draft.notes:
            tell(note)

    splits: dict[str | None, list[Document]] = {}
    for article in sorted(draft.articles, key=lambda article: article.id):
        text = article.text if article.has_sentence_lines else _a_sentence_a_line(article.text)
        # A set, since a span that is given twice would weigh twice in training and in scores.
        spans = sorted({m.span for m in article.marks}, key=lambda s: (s.start, s.end, s.technique))
        if (document := Document.from_lines(article.id, text, spans)).sentences:
            splits.setdefault(article.split, []).append(document)
    return _corpus(splits, settings)


def _clashes(articles: list[DraftArticle]) -> Iterator[str]:
    places: dict[str, str] = {}
    has_splits = any(article.split for article in articles)
    for article in articles:
        if earlier := places.get(article.id):
            yield f"{article.place}: the id {quoted(article.id)} is also that of {earlier}"
        places.setdefault(article.id, article.place)
        if not article.id.isprintable():
            yield f"{article.place}: the id {quoted(article.id)} has a tab or a control character"
        if has_splits and not article.split:
            yield f"{article.place}: in none of train, dev and test, where the other articles are"


def _spell_labels(draft: Draft, declared: list[str] | None) -> None:
    """Give each label its declared spelling, or else its commonest in the training articles."""
    used = Counter(
        label
        for article in draft.articles
        for mark in article.marks
        if article.split in ("train", None) and (label := _tidy(mark.span.technique))
    )
    commonest_last = sorted(used, key=lambda label: (used[label], label.istitle(), label))
    known = list(map(_tidy, declared or [])) or commonest_last or [ONLY_LABEL]
    spellings = {label.casefold(): label for label in known}
    for article in draft.articles:
        for index, mark in enumerate(article.marks):
            name = _tidy(mark.span.technique) or (known[0] if len(spellings) == 1 else "")
            label = spellings.get(name.casefold(), "")
            article.marks[index] = replace(mark, span=replace(mark.span, technique=label))
            if not name:
                draft.faults.append(f"{mark.place}: the span has no label, and others have")
            elif not label:
                close = get_close_matches(name.casefold(), spellings, n=1)
                hint = f"did you mean {spellings[close[0]]}? If not, " if close else ""
                draft.faults.append(
                    f"{mark.place}: unknown label {quoted(name)}; {hint}list it under `labels`"
                )


def _tidy(label: str | None) -> str:
    return " ".join(unicodedata.normalize("NFC", label or "").split())


def _a_sentence_a_line(text: str) -> str:
    """The text with a sentence a line. Line feeds and spaces trade places, so no offset moves."""
    characters = list(re.sub(r"[\r\n]", " ", text))
    for start, _ in split_sentences(text)[1:]:
        if characters[start - 1].isspace():
            characters[start - 1] = "\n"
    return "".join(characters)


def _corpus(splits: dict[str | None, list[Document]], settings: OwnCorpus) -> Corpus:
    """Hold out the splits that are missing. One without any span counts as missing."""
    train = splits.get("train") or splits.get(None, [])
    held = {
        name: splits[name] for name in ("dev", "test") if any(d.spans for d in splits.get(name, ()))
    }
    if not held:
        train, held["test"] = hold_out(train, settings.test_share)
    name, evaluation = held.popitem()
    train, validation = (train, held["dev"]) if held else hold_out(train, settings.validation_share)
    if not any(document.spans for document in train):
        found = [document for documents in splits.values() for document in documents]
        raise UserError(
            f"{settings.folder} leaves no spans to train on. Read as {settings.format}, it has "
            f"{len(found)} articles and {sum(len(document.spans) for document in found)} spans."
        )
    return Corpus(train=train, validation=validation, evaluation=evaluation, evaluation_name=name)
