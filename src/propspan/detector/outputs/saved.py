"""Read saved results back, one article at a time and without a model."""

import gzip
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TextIO

from propspan.core.errors import UserError
from propspan.detector.outputs.destination import is_gzipped
from propspan.detector.outputs.records import ResultRecord
from propspan.detector.results import MOST_CHARACTERS

OnFault = Callable[[str], None] | None
"""Hears of each line that is left out. Without it, the first such line raises a `UserError`."""

STANDARD_INPUT = Path("-")
LONGEST_LINE = 50 * MOST_CHARACTERS
"""Room for the longest article several times over, with every character as a JSON escape."""
EXPECTED = "expected the results of `propspan detect`, one JSON object a line"


def read_results[Result](
    path: Path, parse: Callable[[ResultRecord], Result], on_fault: OnFault = None
) -> Iterator[Result]:
    """Parse each object of a `jsonl` or `json` result, which may be gzipped or `-`."""
    first = True
    for place, line in _lines(path):
        try:
            result = parse(_decoded(line))
        except (ValueError, RecursionError) as error:
            is_json = not isinstance(error, json.JSONDecodeError | RecursionError)
            fault = f"{place}: {error if is_json else 'not a whole JSON object'}; {EXPECTED}"
            # A file of another kind is one fault, not one a line.
            if on_fault is None or first:
                raise UserError(fault) from None
            on_fault(fault)
        else:
            first = False
            yield result


def _decoded(line: str) -> Any:
    """Pydantic's parser is the quicker, but it refuses the lone surrogates that a text may hold."""
    from pydantic_core import from_json

    try:
        return from_json(line, cache_strings="keys")
    except ValueError:
        return json.loads(line)


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each object's place and JSON, without the brackets and commas of an array around them."""
    name = "stdin" if path == STANDARD_INPUT else path
    try:
        with _open(path) as stream:
            for number, line in enumerate(iter(lambda: stream.readline(LONGEST_LINE), ""), start=1):
                if len(line) == LONGEST_LINE:
                    raise UserError(f"{name}:{number}: longer than {LONGEST_LINE:,} characters")
                # Files joined with `cat` keep a byte order mark at each seam.
                line = line.removeprefix("\ufeff").strip().removesuffix(",")
                if line not in ("", "[", "]"):
                    yield f"{name}:{number}", line
    except UnicodeDecodeError:
        raise UserError(f"{name}: not UTF-8 text; {EXPECTED}") from None
    except gzip.BadGzipFile, zlib.error, EOFError:
        raise UserError(f"{name}: not a whole gzip file") from None


def _open(path: Path) -> TextIO:
    if path == STANDARD_INPUT:
        return open(sys.stdin.fileno(), encoding="utf-8", closefd=False)
    if is_gzipped(path):
        return gzip.open(path, "rt", encoding="utf-8")
    return path.open(encoding="utf-8")
