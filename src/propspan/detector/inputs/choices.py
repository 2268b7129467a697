"""Checks of how users ask for files to be read, on the command line, in `serve` or in a config."""

import io

from propspan.detector.inputs.formats import SUFFIXES


def check_encoding(name: str) -> str:
    """Give the name back, or raise `ValueError` unless it is a codec that turns bytes into text."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise ValueError(f"{name!r} is no text encoding") from None
    return name


def check_input_format(name: str | None) -> str | None:
    """Give the name back, or raise `ValueError` unless it is None or a format that we read."""
    if name not in (None, *SUFFIXES):
        raise ValueError(f"it must be one of {', '.join(SUFFIXES)}")
    return name
