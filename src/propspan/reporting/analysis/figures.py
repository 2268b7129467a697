"""What all figures share: they are small vector files, sized for a paper's page."""

import re
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from propspan.detector.outputs.display import one_line
from propspan.detector.outputs.glossary import look_up

BLUE = "#2b6a99"


def label_of(technique: str) -> str:
    """A technique's name, as text that is safe to draw."""
    return as_label(look_up(technique).name)


def as_label(text: str) -> str:
    """Escape dollar signs, which would start a formula, and drop what XML cannot hold."""
    return re.sub("[\ufffe\uffff]", "\ufffd", one_line(text)).replace("$", r"\$")


def new_figure(width: float, height: float) -> Figure:
    """An empty figure of this size in inches, which lays itself out."""
    return Figure(figsize=(width, height), layout="constrained")


def open_axes(axes: Axes) -> Axes:
    """Hide the lines at the top and on the right."""
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def save_figure(figure: Figure, path: Path) -> None:
    """Save as SVG. Ids are fixed and there is no date, so the same numbers give the same file."""
    # Text stays text, which is smaller than outlines and lets the viewer find any script's font.
    with rc_context({"svg.hashsalt": "propspan", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
