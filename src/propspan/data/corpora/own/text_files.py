"""Articles that are text files of their own, beside the files with their labels."""

import re
from pathlib import Path

from propspan.data.corpora.own.draft import Draft, DraftArticle

LABEL_ROW = re.compile(r"(?:.*\n)?\S+\t(?:[^\t\n]+\t)?\d+\t\d+\s")


def read_text_files(draft: Draft) -> dict[Path, DraftArticle]:
    """The articles by their paths without the suffix. Only their folders can name a split."""
    articles = {}
    for path in draft.files(".txt"):
        text, split = draft.text_of(path), draft.split_of(path.parent)
        if LABEL_ROW.match(text):
            draft.faults.append(f"{path}: holds rows of labels; give it the suffix .tsv")
        else:
            articles[path.with_suffix("")] = DraftArticle(str(path), path.stem, text, split)
    return articles
