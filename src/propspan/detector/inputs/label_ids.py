"""Articles under the ids that the shared tasks' label files give them."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from propspan.detector.inputs.sources import TEXT_SUFFIXES, Complain
from propspan.detector.results import Article


def label_id(id: str) -> str:
    """`news/article123.txt` is 123, and `news/my post.txt` is my_post."""
    path = PurePosixPath(id)
    if path.suffix.lower() in TEXT_SUFFIXES:
        id = re.sub(r"^article(?=\d+$)", "", path.stem, flags=re.IGNORECASE)
    # Label files have no quoting.
    return "".join(char if char.isprintable() and char not in ' "' else "_" for char in id)


def with_label_ids(articles: Iterable[Article], complain: Complain) -> Iterator[Article]:
    """Rows of two articles with one id could not be told apart, so the second is left out."""
    taken = set()
    for article in articles:
        id = label_id(article.id)
        if id in taken:
            complain(f"{article.id}: an earlier article has the id {id} too; rename one")
        else:
            taken.add(id)
            yield Article(id, article.text)
