"""What kind of mean a paper's average is, judged by the paper's own scores for each technique."""

from collections import Counter
from statistics import fmean

from propspan.reporting.formats import Cell, Estimate, Table
from propspan.reporting.intervals import has_few_articles
from propspan.reporting.protocol import full_size_of
from propspan.reporting.studies import Studies
from propspan.reporting.templates import TableTemplate

TITLE = "What the published average of Table 4 is a mean of"


def published_averages(template: TableTemplate, studies: Studies) -> Table | None:
    """Each published average beside three means of the same row's published scores.

    The weights of the micro mean come from any run on the table's corpus, and so need one.
    """
    if not (spans := _gold_spans(template, studies)):
        return None
    rows: list[dict[str, Cell]] = []
    for row in template.parsed_rows:
        if (average := row.published.get(next(iter(template.published)))) is None:
            continue
        every = [row.published.get(f"f1/{technique}", 0) for technique in spans]
        means = {
            "Micro mean": fmean(every, list(spans.values())),
            "Mean of those shown": fmean(row.published[f"f1/{name}"] for name in template.classes),
            "Mean of all": fmean(every),
        }
        cells: dict[str, Cell] = dict(row.labels)
        cells |= {"Encoder": full_size_of(row.key[0]).encoder, "Epoch": row.epoch}
        cells["Published average"] = average
        cells |= {name: Estimate(mean) for name, mean in means.items()}
        cells["Nearest"] = min(means, key=lambda name: abs(means[name] - average))
        rows.append(cells)
    note = (
        f"No run of ours enters these means. The paper shows {len(template.classes)} of the "
        f"{len(spans)} techniques that have gold spans, and the others count as 0, so the mean of "
        "all is the least that a macro mean can be. The micro mean weights each technique by its "
        "gold spans, which only approximates micro F1."
    )
    return Table(TITLE, rows, [note])


def _gold_spans(template: TableTemplate, studies: Studies) -> Counter[str]:
    """How many gold spans each technique has, as the first run with tallies counted them."""
    spans = Counter[str]()
    keys = (key for key in studies.keys if key[1:] == template.parsed_rows[0].key[1:])
    for outcome in (outcome for key in keys for outcome in studies.in_each(key)):
        if outcome.tallies and not has_few_articles(outcome):
            for article in outcome.tallies[0]:
                spans.update({name: each.gold for name, each in (article.classes or {}).items()})
            break
    return +spans
