from itertools import combinations
from math import dist

import pytest
from support.browser import accessibility_faults

from propspan.core.techniques import NLP4IF, SEMEVAL
from propspan.detector.outputs.page.theme import COLOURS, technique_colours

pytest_plugins = ["support.browser"]

TO_OKLAB = """colours => colours.map(colour => {
  document.body.style.color = `oklab(from ${colour} l a b)`;
  return getComputedStyle(document.body).color.match(/-?[\\d.]+(e-\\d+)?/g).map(Number);
})"""


@pytest.mark.parametrize(
    ("techniques", "least"), [(SEMEVAL, 0.1), (NLP4IF, 0.1), (list(COLOURS)[:6], 0.15)]
)
def test_colours_lie_well_apart(visit, techniques, least):
    # In Oklab, 0.02 is about the least difference that can be seen.
    points = visit("about:blank").evaluate(TO_OKLAB, list(technique_colours(techniques).values()))
    assert min(dist(*pair) for pair in combinations(points, 2)) > least


def test_own_labels_take_the_colours_that_are_left():
    colours = technique_colours(["Sarcasm", "Loaded_Language", "Satire"])
    assert colours["Loaded_Language"] == COLOURS["Loaded_Language"]
    assert len(set(colours.values())) == 3


def test_the_accessibility_check_finds_a_fault(visit):
    page = visit("about:blank")
    page.set_content("<button></button>")
    assert any(fault.startswith("button-name") for fault in accessibility_faults(page))
