"""brat's standoff format: `name.txt` beside `name.ann`."""

import re
from pathlib import Path

from propspan.core.document import Span
from propspan.core.faults import quoted
from propspan.data.corpora.own.draft import Draft, Mark
from propspan.data.corpora.own.text_files import read_text_files

BRAT_SPAN = re.compile(r"T\d+\s+(\S+)\s+(\d{1,15}\s+\d{1,15}(?:;\d{1,15}\s+\d{1,15})*)(?:\s+(.*))?")
BRAT_OTHER = re.compile(r"(?:[REAMN#]\d*|\*)\s")
"""Relations, events, attributes, normalisations and notes."""


def read_brat(draft: Draft, paths: list[Path]) -> None:
    """Add the folder's articles, with the spans of these .ann files."""
    articles = read_text_files(draft)
    draft.articles += articles.values()
    draft.faults += (
        f"{articles[stem].place}: no .ann file; an empty one says that it has no spans"
        for stem in sorted(articles.keys() - {path.with_suffix("") for path in paths})
    )
    for path in paths:
        if not (article := articles.get(path.with_suffix(""))):
            draft.faults.append(f"{path}: its article, {path.stem}.txt, is missing")
            continue
        for place, line in draft.lines_of(path):
            if match := BRAT_SPAN.fullmatch(line):
                # A span in several fragments becomes a span for each.
                extents = (map(int, fragment.split()) for fragment in match[2].split(";"))
                spans = tuple(Span(start, end, match[1]) for start, end in extents)
                article.marks += [Mark(place, span, match[3], spans) for span in spans]
            elif not BRAT_OTHER.match(line):
                draft.faults.append(f"{place}: expected `T1 label start end text`: {quoted(line)}")
