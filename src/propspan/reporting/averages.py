"""Whether a paper's average is a micro or a macro mean, from its own scores for each class."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from propspan.reporting.formats import Cell, Estimate, Table
from propspan.reporting.questions import Answer
from propspan.reporting.results import Results
from propspan.reporting.tables import Template
from propspan.scoring.bootstrap import FEWEST_ARTICLES

ASKED = "Is the published average a micro or a macro mean?"
KINDS = ("micro", "macro")


def kind_of_average(template: Template, studies: Sequence[Results]) -> Answer:
    if not (spans := _gold_spans(template, studies)):
        return Answer("Not measured.", Table(ASKED, [], ["It needs any run on the table's task."]))
    rows: list[dict[str, Cell]] = []
    for label, name, _, published in template.rows:
        if not published or published[0] is None:
            continue
        average, scores = published[0], dict(zip(template.classes, published[1:], strict=True))
        every = [scores.get(technique, 0) for technique in spans]
        means = {"micro": fmean(every, list(spans.values())), "macro": fmean(every)}
        rows.append(
            {
                "System": label,
                "Epoch": name.partition("@")[2],
                "Published average": average,
                "As a micro mean": Estimate(means["micro"], None),
                "As a macro mean": Estimate(means["macro"], None),
                "Nearer": min(KINDS, key=lambda kind: abs(means[kind] - average)),
            }
        )
    note = (
        f"Both means are of the published scores, with 0 for the classes that the paper omits. The "
        f"macro mean is over the {len(spans)} techniques that have gold spans. The micro mean "
        "weights each by those spans, which only approximates micro F1."
    )
    nearer = {str(row["Nearer"]) for row in rows}
    verdict = f"A {nearer.pop()} mean fits every row better." if len(nearer) == 1 else None
    return Answer(verdict or "Cannot tell.", Table(ASKED, rows, [note]))


def _gold_spans(template: Template, studies: Sequence[Results]) -> Counter[str]:
    """By technique. Any run on the table's corpus has counted them."""
    wanted, spans = (template.rows[0][-2], template.task), Counter[str]()
    runs = (seeds[0] for s in studies for key, seeds in s.tallies.items() if key[1:] == wanted)
    for article in next((run for run in runs if len(run) >= FEWEST_ARTICLES), []):
        spans.update({name: tally.gold for name, tally in (article.classes or {}).items()})
    return +spans
