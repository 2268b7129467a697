"""`propspan summary`: who uses which technique, and is it changing."""

import argparse
from functools import partial
from pathlib import Path

from propspan.core.errors import UserError
from propspan.core.terminal import report
from propspan.detector.outputs.destination import is_destination, open_destination
from propspan.detector.outputs.display import counted
from propspan.detector.summary.periods import DATE_ORDERS, PERIODS

SUFFIXES = {".txt": "terminal", ".csv": "csv", ".html": "html", ".htm": "html"}


def add_parser(subparsers: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    """Declare the command and its options."""
    parser = subparsers.add_parser(
        "summary",
        help="compare outlets or other groups, over time",
        description="Give spans per 1,000 words for each group, period and technique, with 95% "
        "intervals, from the saved results of `propspan detect`. It loads no model.",
    )
    parser.add_argument(
        "results",
        metavar="RESULTS",
        nargs="*",
        type=Path,
        help="JSON Lines that `propspan detect` wrote, or - for standard input",
    )
    parser.add_argument(
        "--by",
        metavar="COLUMN",
        nargs="+",
        action="extend",
        default=[],
        help="columns of the articles' table to group by, or language, folder or file",
    )
    parser.add_argument(
        "--period", choices=PERIODS, type=str.lower, help="give rates for each such period"
    )
    parser.add_argument("--date-column", metavar="COLUMN", help="default: date")
    parser.add_argument(
        "--date-order", choices=DATE_ORDERS, type=str.lower, help="of dates such as 01/02/2024"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, help="default: standard output"
    )
    parser.add_argument(
        "--format",
        choices=list(dict.fromkeys(SUFFIXES.values())),
        type=str.lower,
        help="default: by the suffix of -o, or terminal",
    )
    parser.set_defaults(run=partial(run, parser))


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    """Summarise the results, write the summary, and report its notes."""
    from propspan.detector.summary.api import summarise
    from propspan.detector.summary.html import write_page
    from propspan.detector.summary.tables import write_csv, write_table

    output: Path | None = arguments.output
    format = arguments.format or (SUFFIXES.get(output.suffix.lower()) if output else "terminal")
    if format is None:
        parser.error(f"a summary is .html, .csv or .txt, and {output} is not; add --format")
    results, by = arguments.results, arguments.by
    if not results:
        # In `--by outlet found.jsonl`, argparse takes the file for one more column.
        results = [Path(name) for name in by if name == "-" or Path(name).is_file()]
        by = [name for name in by if Path(name) not in results]
    if not results:
        parser.error("name the RESULTS that `propspan detect` wrote")
    for path in results:
        if is_destination(path, output):
            raise UserError(f"{path} holds the results, so the summary must go elsewhere")
        if not path.exists() and path != Path("-"):
            raise UserError(f"{path}: no such file")

    write = {"terminal": write_table, "csv": write_csv, "html": write_page}[format]
    with open_destination(output, for_screen=format == "terminal") as out:
        summary = summarise(
            results,
            by,
            period=arguments.period,
            date_column=arguments.date_column,
            date_order=arguments.date_order,
            passages=format == "html",
        )
        write(summary, out)
        out.flush()
    for note in summary.notes:
        report(note)
    if output:
        articles = counted(summary.articles, "article")
        report(f"wrote {output}: {articles} in {counted(len(summary.groups), 'group')}")
