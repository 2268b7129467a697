"""The job that writes a study's report: one page with the answers, the tables and the figures."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt

from propspan.reporting.averages import kind_of_average
from propspan.reporting.formats import Table, markdown
from propspan.reporting.questions import Answer, answer, read_questions
from propspan.reporting.results import Results
from propspan.reporting.tables import filled, templates_for

MARKDOWN = MarkdownIt("zero").enable(["escape", "list", "table"])
STYLING = {
    "<table>": '<div class="wide" tabindex="0"><table>',
    "</table>": "</table></div>",
    "<td>not run": '<td class="no">not&nbsp;run',
    " ± ": "&nbsp;±&nbsp;",
}
ANALYSES = {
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


def write_report(output: Path, results: Path, analyses: list[Path], others: list[Path]) -> None:
    """`analyses` are this study's folders of tables and figures, and `others` further studies."""
    studies = [Results(folder) for folder in (results, *others)]
    templates = templates_for(studies)
    answers = {}
    for question in read_questions():
        answers[question.title] = [answer(claim, studies) for claim in question.claims]
        if question.average_of:
            answers[question.title].append(kind_of_average(templates[question.average_of], studies))
    own = [folder.relative_to(results).as_posix() for folder in analyses]
    (output / "analyses.json").write_text(json.dumps(own, indent=1) + "\n")
    folders = {results: own} | {study.folder: study.analyses for study in studies[1:]}
    page = Template(Path(__file__).with_name("report.html").read_text("utf-8")).substitute(
        study=escape(studies[0].name),
        studies=escape(", ".join(study.name for study in studies)),
        answers="".join(_question(*item) for item in answers.items()),
        tables="".join(_table(filled(template, studies)) for template in templates.values()),
        analyses="".join(part for item in folders.items() for part in _analyses(*item)),
    )
    (output / "report.html").write_text(page, encoding="utf-8")


def _question(title: str, answers: Sequence[Answer]) -> str:
    claims = "".join(
        f"<details><summary>{escape(each.evidence.title)} <strong>{escape(each.verdict)}</strong>"
        f"</summary>{_body(markdown(each.evidence))}</details>\n"
        for each in answers
    )
    return f"<li><h3>{escape(title)}</h3>\n{claims}</li>\n"


def _table(table: Table) -> str:
    return f"<h3>{escape(table.title)}</h3>\n{_body(markdown(table))}"


def _body(text: str) -> str:
    """A table in Markdown, without its title."""
    html: str = MARKDOWN.render(text.partition("\n")[2])
    for plain, styled in STYLING.items():
        html = html.replace(plain, styled)
    return html


def _analyses(results: Path, names: Sequence[str]) -> Iterator[str]:
    for name in names:
        folder, (kind, *subject) = results / name, name.split("/")
        title = f"{ANALYSES[kind]}: {' on '.join(subject)}, in the study {results.name}"
        yield f"<h3>{escape(title)}</h3>\n"
        for path in sorted(folder.glob("*.svg")):
            caption, data = escape(CAPTIONS[path.stem]), b64encode(path.read_bytes()).decode()
            image = f'<img alt="{caption}" src="data:image/svg+xml;base64,{data}">'
            yield f"<figure>{image}<figcaption>{caption}</figcaption></figure>\n"
        for path in sorted(folder.glob("*.md")):
            text = path.read_text("utf-8")
            yield f"<h4>{MARKDOWN.renderInline(text.splitlines()[0][2:])}</h4>\n{_body(text)}"
