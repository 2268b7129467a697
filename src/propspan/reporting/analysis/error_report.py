"""Tables 5 and 6 and Figures 5 and 6 of Basseto et al., for any predictions."""

from collections import Counter
from itertools import chain
from math import ceil
from pathlib import Path
from textwrap import fill

import numpy as np
from matplotlib.figure import Figure

from propspan.detector.outputs.glossary import look_up
from propspan.reporting.analysis.errors import (
    best_fits,
    confusion,
    covered_shares,
    missed_partly_fully,
)
from propspan.reporting.analysis.figures import BLUE, label_of, new_figure, open_axes, save_figure
from propspan.reporting.formats import Cell, Table, write_table
from propspan.scoring.metrics import Spans

PANELS_IN_ROW = 4


def report_spans(output: Path, predicted: Spans, gold: Spans, source: str) -> None:
    """Write how well the gold spans were found. `source` says in a sentence by whom."""
    write_table(_found_table(predicted, gold, source), output / "found")
    write_table(_fit_table(predicted, gold, source), output / "fit")
    save_figure(_coverage_figure(covered_shares(predicted, gold)), output / "coverage.svg")


def report_techniques(output: Path, classified: Spans, gold: Spans, source: str) -> None:
    """Write which techniques were taken for which, as a table and as a figure."""
    counts = confusion(classified, gold)
    truths = Counter(truth for truth, _ in counts.elements())
    names = sorted(set(chain(*counts)), key=lambda name: (-truths[name], name))
    # Two labels of a user's own may be spelled alike for readers, and then keep their own names.
    shown = {name: look_up(name).name for name in names}
    if len(set(shown.values())) < len(names):
        shown = {name: name for name in names}
    rows: list[dict[str, Cell]] = [
        {"True technique": shown[truth]} | {shown[guess]: counts[truth, guess] for guess in names}
        for truth in names
    ]
    table = Table("Confusions: the truth in rows, the predictions in columns", rows, [source])
    write_table(table, output / "confusion")
    save_figure(_confusion_figure(counts, names), output / "confusion.svg")


def _found_table(predicted: Spans, gold: Spans, source: str) -> Table:
    by_all, by_one = (covered_shares(predicted, gold, combine) for combine in (sum, max))
    groups = [(look_up(name).name, by_all[name], by_one[name]) for name in by_all]
    groups.append(("All", [*chain(*by_all.values())], [*chain(*by_one.values())]))
    headings = ["Technique", "Gold spans", "Missed", "Partly found", "Fully found"]
    headings += ["Missed by one", "Partly by one", "Fully by one"]
    rows = []
    for name, shares, of_one in groups:
        cells: list[Cell] = [name, len(shares), *missed_partly_fully(shares)]
        rows.append(dict(zip(headings, [*cells, *missed_partly_fully(of_one)], strict=True)))
    notes = [
        source,
        "A span is missed if under 15% of its characters are marked, and fully found from 75%.",
        "The last three columns count only the one predicted span that covers most of it, as Table "
        "5 of Basseto et al. does.",
    ]
    return Table("Gold spans that were missed, partly found and fully found", rows, notes)


def _fit_table(predicted: Spans, gold: Spans, source: str) -> Table:
    fits = np.array(best_fits(predicted, gold))
    levels = {"1": fits == 1, "0.5 or more": fits >= 0.5, "0.25 or more": fits >= 0.25}
    rows: list[dict[str, Cell]] = [
        {"IoU": name, "Spans": int(fit.sum()), "Share": round(int(fit.sum()) / max(1, len(fit)), 3)}
        for name, fit in (levels | {"Above 0": fits > 0, "Any": fits >= 0}).items()
    ]
    note = "Intersection over union counts characters. Spans that overlap are first merged."
    return Table("Predicted spans, by their best fit to a gold span", rows, [source, note])


def _coverage_figure(shares: dict[str, list[float]]) -> Figure:
    columns, rows = min(PANELS_IN_ROW, len(shares)), ceil(len(shares) / PANELS_IN_ROW)
    figure = new_figure(0.8 + 1.7 * columns, 0.5 + 1.5 * rows)
    for number, (technique, values) in enumerate(shares.items(), start=1):
        axes = open_axes(figure.add_subplot(rows, columns, number))
        percents, weights = np.multiply(values, 100), np.full(len(values), 100 / len(values))
        axes.hist(percents, 10, range=(0, 100), weights=weights, color=BLUE, edgecolor="white")
        axes.set_title(fill(f"{label_of(technique)} ({len(values)})", 24), size=8.5)
        axes.set(xticks=[0, 50, 100], yticks=[0, 50, 100], ylim=(0, 100))
        axes.tick_params(labelsize=8)
    figure.supxlabel("Characters of the gold span that were marked, %", size=10)
    figure.supylabel("Gold spans, %", size=10)
    return figure


def _confusion_figure(counts: Counter[tuple[str, str]], names: list[str]) -> Figure:
    matrix = np.array([[counts[truth, guess] for guess in names] for truth in names])
    totals = matrix.sum(axis=1)
    percents = 100 * matrix / np.maximum(1, totals)[:, None]
    figure = new_figure(3.9 + 0.33 * len(names), 2.3 + 0.3 * len(names))
    axes, middles = figure.subplots(), np.arange(len(names)) + 0.5
    axes.pcolormesh(percents, cmap="Blues", vmin=0, vmax=100, edgecolors="white")
    for row, column in np.argwhere(percents >= 0.5):
        percent = percents[row, column]
        x, y, colour = middles[column], middles[row], "white" if percent > 55 else "black"
        axes.text(x, y, f"{percent:.0f}", ha="center", va="center", c=colour, size=8)
    labels = list(map(label_of, names))
    axes.set_xticks(middles, labels, rotation=40, ha="right", rotation_mode="anchor")
    axes.set_yticks(middles, [f"{label} ({n})" for label, n in zip(labels, totals, strict=True)])
    axes.set(xlabel="Predicted technique, % of the row", ylabel="True technique")
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
    return figure
