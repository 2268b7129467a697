"""A text after small edits, with the way between its offsets and those of the text before."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

Extent = tuple[int, int]


class Edit(NamedTuple):
    """Replace a range of the text, or delete it."""

    start: int
    end: int
    replacement: str = ""


class EditedText:
    """The result of edits, which must be in order and must not overlap."""

    def __init__(self, text: str, edits: Iterable[Edit]) -> None:
        self._before: list[Extent] = []
        self._after: list[Extent] = []
        pieces = []
        reached = length = 0
        for start, end, replacement in edits:
            pieces += [text[reached:start], replacement]
            length += start - reached + len(replacement)
            self._before.append((start, end))
            self._after.append((length - len(replacement), length))
            reached = end
        self.text = "".join([*pieces, text[reached:]])

    def to_original(self, extent: Extent) -> Extent:
        """Where a range of the edited text came from, without what was deleted around it."""
        return _carry(extent, self._after, self._before)

    def to_edited(self, extent: Extent) -> Extent:
        """Where a range of the original text went. It is empty if all of it was deleted."""
        return _carry(extent, self._before, self._after)


def _carry(extent: Extent, sources: list[Extent], targets: list[Extent]) -> Extent:
    """Move a range to the other text. If it covers part of an edit, it grows to cover all."""
    start, end = extent
    if (index := bisect_right(sources, start, key=lambda source: source[0]) - 1) >= 0:
        past = start - sources[index][1]
        start = targets[index][0] if past < 0 else targets[index][1] + past
    if (index := bisect_left(sources, end, key=lambda source: source[0]) - 1) >= 0:
        end = targets[index][1] + max(end - sources[index][1], 0)
    return start, end
