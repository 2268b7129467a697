"""The unlabelled news of SemEval-2019 Task 4, for self-training and distillation."""

from collections.abc import Iterator
from hashlib import sha256
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

from propspan.core.document import Document
from propspan.core.sentences import split_sentences
from propspan.data.corpora.corpus import save_documents


def build_news(output: Path, folders: list[Path], articles: int | None) -> None:
    """Write a fixed sample of the distinct articles, one sentence a line like the corpora."""
    titles: dict[tuple[str, ...], str] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.xml"))):
        for article in ElementTree.parse(path).iter("article"):
            if body := tuple(line for part in _paragraphs(article) for line in _sentences(part)):
                titles.setdefault(body, _cleaned(article.get("title", "")))
    texts = ["\n".join([title, "", *body]) for body, title in titles.items()]
    by_id = {f"news-{sha256(text.encode()).hexdigest()[:12]}": text for text in texts}
    save_documents([Document.from_lines(id, by_id[id]) for id in sorted(by_id)[:articles]], output)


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
