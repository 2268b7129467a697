"""What all figures share: they are small vector files, sized for a paper's page."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from propspan.detector.outputs.glossary import look_up

BLUE = "#2b6a99"


def label_of(technique: str) -> str:
    """A dollar sign would start a formula."""
    return look_up(technique).name.replace("$", r"\$")


def new_figure(width: float, height: float) -> Figure:
    """In inches."""
    return Figure(figsize=(width, height), layout="constrained")


def open_axes(axes: Axes) -> Axes:
    axes.spines[["top", "right"]].set_visible(False)
    return axes


def save_figure(figure: Figure, path: Path) -> None:
    # Fixed ids and no date, so that the same numbers give the same file.
    with rc_context({"svg.hashsalt": "propspan"}):
        figure.savefig(path, metadata={"Date": None})
