"""The job that writes a study's report: one page with the verdicts, the tables and the figures.

The page has no script and loads nothing, and the same results always give the same bytes. A note
stands once in it: what concerns the runs is gathered in one section, and not under each table.
"""

import json
import re
from html import unescape
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from propspan.detector.outputs.display import harmless
from propspan.detector.outputs.page.theme import GENERATOR, asset
from propspan.reporting.analysis.saved import read_analysis
from propspan.reporting.claims.averages import published_averages
from propspan.reporting.claims.claims import read_claims
from propspan.reporting.claims.verdicts import RULE, bound_of, judge
from propspan.reporting.formats import Estimate, Table, text_of
from propspan.reporting.provenance import departures_by_study, notes_on_runs
from propspan.reporting.studies import Studies
from propspan.reporting.tables import METHOD, filled, templates_for

REPORT = "report.html"


def write_report(output: Path, results: Path, analyses: list[Path], others: list[Path]) -> None:
    """`analyses` are this study's folders of tables and figures, and `others` further studies."""
    studies = Studies([results, *others])
    own = [folder.relative_to(results).as_posix() for folder in analyses]
    (output / "analyses.json").write_text(json.dumps(own, indent=1) + "\n")
    folders = {results: own} | {study.folder: study.analyses for study in studies.all[1:]}
    shown = [read_analysis(folder, name) for folder, names in folders.items() for name in names]
    outcomes = [outcome for key in studies.keys for outcome in studies.outcomes(key)]

    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"text": text_of, "bound": bound_of}
    environment.tests["estimate"] = lambda cell: isinstance(cell, Estimate)
    page = environment.from_string(_read(REPORT)).render(
        generator=GENERATOR,
        style=asset("base.css") + _read("report.css"),
        studies=studies.all,
        groups=[(g, [judge(claim, studies) for claim in g.claims]) for g in read_claims()],
        rule=RULE,
        method=METHOD,
        departures=departures_by_study(studies.all),
        notes_on_runs=notes_on_runs(outcomes),
        tables=_tables(studies),
        analyses=shown,
    )
    (output / REPORT).write_text(harmless(page), encoding="utf-8")


def studies_in_report(results: Path) -> list[Path]:
    """The folder, and those beside it whose scores its report shows too."""
    if not (results / REPORT).is_file():
        return [results]
    page = (results / REPORT).read_text("utf-8")
    names = re.findall(r'<meta name="other-study" content="([^"]*)">', page)
    return [results, *(results.resolve().parent / unescape(name) for name in names)]


def _tables(studies: Studies) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for name, template in templates_for(studies).items():
        tables |= filled(name, template, studies)
        if name == "vorakitphan-4" and (averages := published_averages(template, studies)):
            tables[f"{name}-average"] = averages
    return {name: table for name, table in tables.items() if table.rows}


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")
