"""Finding a run's input files, apart from its own results."""

from collections.abc import Iterable
from pathlib import Path

from propspan.core.errors import UserError
from propspan.detector.inputs.sources import Complain, InputFile, find_sources
from propspan.detector.outputs.data import holds_results
from propspan.detector.outputs.destination import is_destination


def protect_inputs(output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output and output.is_file() and any(p and is_destination(p, output) for p in inputs):
        raise UserError(f"{output} is an input, which the results would replace; choose another -o")


def find_inputs(
    names: list[str], output: Path | None, complain: Complain
) -> tuple[list[InputFile], list[Path]]:
    """As `find_sources`, but results that lie in a folder count among its other files."""
    found, others = find_sources(names, complain)
    sources = []
    for source in found:
        if source.path and not source.named and _is_result(source.path, source.format, output):
            others.append(source.path)
        else:
            sources.append(source)
    protect_inputs(output, (source.path for source in sources))
    return sources, [path for path in others if not is_destination(path, output)]


def _is_result(path: Path, format: str, output: Path | None) -> bool:
    # The shell empties the file that it sends results to, and a run may have found nothing.
    if is_destination(path, output) and not path.stat().st_size:
        return True
    return format != "text" and holds_results(path)
