"""Reading config files as Snakemake does, for the commands that work beside it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from propspan.core.errors import UserError
from propspan.core.faults import refuse
from propspan.workflow.experiments import merged

FULL_STUDY = Path("config.yaml")


def merge_config_files(files: Sequence[Path], overrides: Sequence[str] = ()) -> dict[str, Any]:
    """Merge a study's files over config.yaml, and then each "key=value" over those."""
    if not FULL_STUDY.exists():
        raise UserError(f"There is no {FULL_STUDY} here. Run this in the project's folder.")
    refuse_repeated_keys([FULL_STUDY, *files])
    values: dict[str, Any] = {}
    for path in (FULL_STUDY, *files):
        values = merged(values, _mapping(path.read_bytes(), str(path)))
    for override in overrides:
        values = merged(values, _mapping(override.replace("=", ": ", 1), f"--config {override}"))
    return values


def refuse_repeated_keys(files: Iterable[Path | str]) -> None:
    """Stop at a key that a mapping has twice, because YAML would silently keep only the last."""
    faults = []
    for path in dict.fromkeys(map(Path, files)):
        try:
            root = yaml.compose(path.read_bytes())
        except yaml.YAMLError as error:
            raise UserError(f"{path} is not valid YAML: {error}") from error
        faults += [f"{path}: {fault}" for fault in dict.fromkeys(_repeated_keys(root))]
    refuse(faults)


def _repeated_keys(node: yaml.Node | None) -> Iterator[str]:
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _repeated_keys(item)
    elif isinstance(node, yaml.MappingNode):
        lines: dict[str, int] = {}
        for key, value in node.value:
            name, line = str(key.value), key.start_mark.line + 1
            if name in lines:
                yield f"the key `{name}` is on line {lines[name]} and again on line {line}"
            lines[name] = line
            yield from _repeated_keys(value)


def _mapping(text: bytes | str, origin: str) -> dict[str, Any]:
    try:
        values = yaml.safe_load(text)
    except yaml.YAMLError as error:
        raise UserError(f"{origin} is not valid YAML: {error}") from error
    if not isinstance(values, dict):
        raise UserError(f"{origin} must give keys and their values")
    return values
