"""Scores by article, which is what an interval needs of a run. They hold none of the text."""

from dataclasses import astuple
from typing import Any

from propspan.scoring.scores import Scores, Tally

DIGITS = 6


def as_json(scores: Scores) -> list[Any]:
    """Give the scores as lists and not objects, because a study has tens of thousands."""
    classes = {name: _numbers(tally) for name, tally in (scores.classes or {}).items()}
    return [_numbers(scores.official), classes]


def from_json(value: list[Any]) -> Scores:
    """Read the scores that `as_json` wrote."""
    official, classes = value
    return Scores(Tally(*official), {name: Tally(*each) for name, each in classes.items()})


def _numbers(tally: Tally) -> list[float]:
    return [round(number, DIGITS) for number in astuple(tally)]
