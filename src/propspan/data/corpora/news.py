"""Unlabelled news, for self-training and distillation."""

import json
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

from propspan.core.document import Document
from propspan.core.sentences import split_sentences
from propspan.data.corpora.corpus import save_documents
from propspan.data.corpora.leakage import fingerprints_of, save_seen

WORDS_IN_LONE_SENTENCE = range(4, 21)
PARTLY_IN_PTC = "5Xciy86P9mkmzK3M.json"
"""This AllSides article holds a third of one of PTC's, too little for the leakage check."""


def build_news(
    output: Path, folders: list[Path], articles: int | None, lone_sentences: int = 0
) -> None:
    """Write a fixed sample of the distinct articles, one sentence a line like the corpora.

    Short sentences follow as texts of their own. A student that has seen only whole articles
    marks a neutral sentence far more readily when it stands alone.
    """
    titles: dict[tuple[str, ...], str] = {}
    for title, paragraphs in (article for folder in folders for article in _articles(folder)):
        if body := tuple(line for part in paragraphs for line in _sentences(part)):
            titles.setdefault(body, _cleaned(title))
    texts = {body: "\n".join([title, "", *body]) for body, title in titles.items()}
    origins = {
        sentence: text
        for body, text in texts.items()
        for sentence in body
        if len(sentence.split()) in WORDS_IN_LONE_SENTENCE
    }
    lone = _sample("sentence", origins, lone_sentences)
    save_documents([*_sample("news", texts.values(), articles), *lone], output)
    if lone:  # A sentence is too short for the leakage check, so its article counts as seen.
        seen = _sample("news", (origins[document.text] for document in lone), None)
        save_seen(fingerprints_of(seen), output)


def _sample(kind: str, texts: Iterable[str], size: int | None) -> list[Document]:
    by_id = {f"{kind}-{sha256(text.encode()).hexdigest()[:12]}": text for text in texts}
    return [Document.from_lines(id, by_id[id]) for id in sorted(by_id)[:size]]


def _articles(folder: Path) -> Iterator[tuple[str, Iterable[str]]]:
    """Give each title and its paragraphs, from SemEval-2019 Task 4's XML or AllSides' JSON."""
    for path in sorted(folder.glob("*.xml")):
        for article in ElementTree.parse(path).iter("article"):
            yield article.get("title", ""), _paragraphs(article)
    for path in sorted(folder.glob("[0-9]*.json")):
        if path.name != PARTLY_IN_PTC:
            fields = json.loads(path.read_bytes())
            yield fields["title"], fields["content_original"].splitlines()


def _paragraphs(article: ElementTree.Element) -> Iterator[str]:
    """Give an article's paragraphs, including the text that lies loose between its <p> elements."""
    loose = article.text or ""
    for child in article:
        text = "".join(child.itertext())
        if child.tag == "p":
            yield from (loose, text)
            loose = ""
        else:
            loose += text
        loose += child.tail or ""
    yield loose


def _sentences(paragraph: str) -> list[str]:
    text = _cleaned(paragraph)
    return [text[start:end] for start, end in split_sentences(text)]


def _cleaned(text: str) -> str:
    # Many articles had their entities escaped twice.
    return " ".join(unescape(text).split())
