"""A folder of figures and tables, read back for the page.

The analyses need the corpora and the models, which a clone lacks, so the page is made from the
files that they left in results/.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

from markdown_it import MarkdownIt

from propspan.detector.outputs.glossary import GLOSSARY
from propspan.reporting.formats import Cell, Table

MARKDOWN = MarkdownIt("zero").enable(["escape", "heading", "list", "table"])
KINDS = {
    "exploration": "The gold spans",
    "feature-analysis": "Features by technique",
    "errors": "Errors",
}
CAPTIONS = {
    "techniques": "Gold spans by technique (Basseto et al., Figure 1)",
    "sentences": "Sentences in a gold span (Basseto et al., Figure 2)",
    "words": "Words in a gold span (Basseto et al., Figure 3)",
    "coverage": "How much of each gold span was marked (Basseto et al., Figure 5)",
    "confusion": "Which techniques were taken for which (Basseto et al., Figure 6)",
    "figure": "What each group of features adds to a sentence's length",
}


@dataclass(frozen=True)
class Analysis:
    """One folder of a study's results, such as errors/detector/ptc."""

    title: str
    figures: dict[str, str]
    """Each caption, and the figure as a data URL."""
    tables: list[Table]


def read_analysis(results: Path, name: str) -> Analysis:
    """Read the folder `name` of a results folder."""
    folder, (kind, *subject) = results / name, name.split("/")
    return Analysis(
        f"{KINDS[kind]}: {' on '.join(subject)} ({results.resolve().name})",
        {CAPTIONS[path.stem]: _data_url(path) for path in sorted(folder.glob("*.svg"))},
        [_read_table(path) for path in sorted(folder.glob("*.md"))],
    )


def _data_url(path: Path) -> str:
    """As text and not in base64, so that the page is smaller, and git can compress it."""
    svg = " ".join(path.read_text("utf-8").split()).replace("> <", "><")
    return "data:image/svg+xml," + quote(svg, safe=' !"$()*+,/:;<=>?@')


def _read_table(path: Path) -> Table:
    """Undo `formats.markdown`, though all cells come back as text."""
    lines: list[list[str]] = []
    prose: list[str] = []
    tokens = MARKDOWN.parse(path.read_text("utf-8"))
    for opening, token in pairwise(tokens):
        if token.type == "tr_open":
            lines.append([])
        elif token.type == "inline":
            text = "".join(child.content for child in token.children or [])
            spelled = GLOSSARY[text].name if text in GLOSSARY else text
            (lines[-1] if opening.tag in ("th", "td") else prose).append(spelled)
    rows: list[dict[str, Cell]] = [dict(zip(lines[0], line, strict=True)) for line in lines[1:]]
    return Table(prose[0], rows, prose[1:])
