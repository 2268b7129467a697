"""`propspan classify`: name the technique of spans that are already marked."""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from propspan.cli.options import add_shared_options, article_reader, load_detector
from propspan.cli.progress import with_bar
from propspan.core.document import Span
from propspan.core.errors import UserError
from propspan.core.faults import quoted, refuse
from propspan.core.sentences import WORD
from propspan.core.terminal import report
from propspan.detector.inputs.finding import find_inputs, protect_inputs
from propspan.detector.inputs.label_ids import label_id
from propspan.detector.outputs.destination import open_destination
from propspan.detector.outputs.semeval import write_technique_row
from propspan.labels.rows import Row
from propspan.labels.spans import read_span_rows, spans_by_article


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "classify",
        help="name the technique of given spans",
        description="Name the technique of given spans, as rows of `id technique start end` in the "
        "template's order. A span that is listed n times gets its n likeliest techniques.",
    )
    parser.add_argument(
        "articles", metavar="ARTICLES", help="a folder or a file; article123.txt has the id 123"
    )
    parser.add_argument(
        "template", metavar="TEMPLATE", type=Path, help="rows of `id ? start end` or `id start end`"
    )
    add_shared_options(parser, offsets_given=True)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    """Check the whole template against the articles, and then classify its spans."""
    sources, _ = find_inputs([arguments.articles], arguments.output, report, arguments.text_column)
    rows = read_span_rows(arguments.template)
    if not rows:
        raise UserError(f"{arguments.template}: the template has no rows")
    protect_inputs(arguments.output, [arguments.template])

    wanted = spans_by_article(rows)
    texts: dict[str, list[str]] = {id: [] for id in wanted}
    # An unreadable file is a fault only if the template needs it, and then its rows say so.
    for article in article_reader(arguments, report).read(sources):
        if (id := label_id(article.id)) in texts:
            texts[id].append(article.text)
    refuse(_faults(rows, texts, arguments.articles))

    with open_destination(arguments.output) as out:
        detector = load_detector(arguments)
        answers = {}
        for id, spans in with_bar(wanted.items()):
            extents = [(span.start, span.end) for span in spans]
            answers[id] = iter(
                detector.classify(texts[id][0], extents, language=arguments.language)
            )
        for row in rows:
            write_technique_row(row.article, next(answers[row.article]), out)


def _faults(rows: Sequence[Row[Span]], texts: Mapping[str, list[str]], where: str) -> Iterator[str]:
    unusable = set()
    for row in rows:
        if row.article in unusable:
            continue
        found, article = texts[row.article], f"article {quoted(row.article)}"
        if len(found) != 1:
            unusable.add(row.article)
            amount = "more than one" if found else "no readable"
            yield f"{row.place}: {where} has {amount} {article}"
        elif row.value.end > len(found[0]):
            yield (
                f"{row.place}: the span ends at {row.value.end}, "
                f"but {article} has {len(found[0])} characters"
            )
        elif not WORD.search(found[0]):
            yield f"{row.place}: {article} is blank"
