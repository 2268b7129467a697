"""What makes our pages look alike: the base style sheet, and a colour for each technique."""

from collections.abc import Iterable
from itertools import cycle
from pathlib import Path

GENERATOR = '<meta name="generator" content="propspan">'
"""Stands near the top of each page that we write, so that none is read back as an article."""

# Commonest first. Those meet most often in a text, so they have the colours furthest apart. A
# technique that SemEval merges with others has the colour of the merged one, or a spare one.
COLOURS = {
    "Loaded_Language": "#e08a00",
    "Name_Calling,Labeling": "#2274e0",
    "Repetition": "#858c94",
    "Doubt": "#a24fdc",
    "Exaggeration,Minimisation": "#1f9d45",
    "Appeal_to_fear-prejudice": "#dc3a2c",
    "Flag-Waving": "#00b4cf",
    "Causal_Oversimplification": "#ee66b0",
    "Appeal_to_Authority": "#96552a",
    "Slogans": "#aab800",
    "Whataboutism,Straw_Men,Red_Herring": "#00737a",
    "Black-and-White_Fallacy": "#4039a8",
    "Thought-terminating_Cliches": "#9c1f6b",
    "Bandwagon,Reductio_ad_hitlerum": "#456000",
    "Whataboutism": "#00737a",
    "Bandwagon": "#456000",
    "Reductio_ad_hitlerum": "#b59cf5",
    "Straw_Men": "#55d6a0",
    "Red_Herring": "#ffa394",
    "Obfuscation,Intentional_Vagueness,Confusion": "#45414a",
}


def asset(name: str) -> str:
    """The text of a style sheet or script in this folder, such as `base.css`."""
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def technique_colours(techniques: Iterable[str]) -> dict[str, str]:
    """A colour for each technique, as #rrggbb.

    A known technique has the same colour on every page. A model's own labels take the colours that
    are left, and share colours only once all are taken.
    """
    names = list(dict.fromkeys(techniques))
    taken = {COLOURS[name] for name in names if name in COLOURS}
    spare = cycle(sorted(dict.fromkeys(COLOURS.values()), key=taken.__contains__))
    return {name: COLOURS.get(name) or next(spare) for name in names}
