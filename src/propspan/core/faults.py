"""Report everything that is wrong at once, so that one round of edits can mend it."""

from collections.abc import Iterable

from propspan.core.errors import UserError

MOST_LISTED = 20


def refuse(faults: Iterable[str], most: int = MOST_LISTED) -> None:
    """Raise a UserError with one fault a line, unless there are none."""
    lines = list(faults)
    if len(lines) > most:
        lines[most:] = [f"... and {len(lines) - most} more"]
    if lines:
        raise UserError("\n".join(lines))


def quoted(text: str) -> str:
    """Quote text from a user's file, and shorten it to fit in a message."""
    return repr(text if len(text) <= 60 else text[:60] + "...")
