"""The ids that the shared tasks' label files give to articles."""

import re
from pathlib import PurePosixPath

from propspan.detector.inputs.formats import SUFFIXES


def label_id(id: str) -> str:
    """`news/article123.txt` is 123, and `news/my post.txt` is my_post."""
    path = PurePosixPath(id)
    if path.suffix.lower() in SUFFIXES["text"] + SUFFIXES["markdown"]:
        id = re.sub(r"^article(?=\d+$)", "", path.stem, flags=re.IGNORECASE)
    # Label files have no quoting.
    return "".join(char if char.isprintable() and char not in ' "' else "_" for char in id)
