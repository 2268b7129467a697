"""The two shorthands of the config's `experiments`: extending another entry, and sweeps.

Both are resolved after the config files are merged, so they work in a study's file too. What is
left is one plain entry for each experiment that trains.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from pydantic import ValidationError

from propspan.core.errors import UserError
from propspan.workflow.config import Experiment

Entry = dict[str, Any]


def merged(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    """Merge as Snakemake merges config files: mappings key by key, and all else whole."""
    result = dict(base)
    for key, value in overlay.items():
        both_mappings = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_mappings else value
    return result


def resolve_experiments(entries: Mapping[str, Any]) -> dict[str, Any]:
    """Give each entry the keys of the one that it extends, and each sweep as its variants."""
    resolved: dict[str, Any] = {}
    for name, entry in entries.items():
        if isinstance(entry, Mapping):
            resolved |= _variants(name, _extended([name], entries))
        else:
            resolved[name] = entry  # The schema reports it.
    return resolved


def _extended(chain: list[str], entries: Mapping[str, Any]) -> Entry:
    """Resolve the last entry of the chain, which each one before it extends in turn."""
    entry = dict(entries[chain[-1]])
    parent = entry.pop("extends", None)
    if parent is None:
        return entry
    key = f"experiments.{chain[-1]}.extends"
    if not isinstance(parent, str) or not isinstance(entries.get(parent), Mapping):
        raise UserError(f"{key}: `{parent}` is no experiment")
    if parent in chain:
        raise UserError(f"{key}: these extend each other: {', '.join(chain)}")
    inherited = _extended([*chain, parent], entries)
    if entry.keys() & {"encoder", "frozen_encoder"}:
        inherited.pop("revision", None)  # It belongs to the parent's encoder.
    if isinstance(grid := inherited.get("sweep"), Mapping):
        inherited["sweep"] = {key: grid[key] for key in grid if key not in entry}
    return merged(inherited, entry)


def _variants(name: str, entry: Entry) -> dict[str, Entry]:
    grid = entry.pop("sweep", None) or {}
    if not isinstance(grid, Mapping) or not all(isinstance(v, list) and v for v in grid.values()):
        raise UserError(f"experiments.{name}.sweep: it takes a list of values for each setting")
    grid = dict(_listed_values(entry)) | dict(grid)
    if not grid:
        return {name: entry}
    variants: dict[str, Entry] = {}
    for values in product(*grid.values()):
        variant, label = entry | {"variant_of": name}, name
        for key, value in zip(grid, values, strict=True):
            variant = merged(variant, _nested(key, value))
            label += f"--{key}-{_slug(value)}"
        if label in variants:
            raise UserError(f"experiments.{name}: the sweep has {label} twice")
        variants[label] = variant
    return variants


def _listed_values(entry: Entry) -> Iterator[tuple[str, list[Any]]]:
    """Find the settings that take one value and were given a list of them."""
    try:
        Experiment.model_validate(entry)
    except ValidationError as error:
        for fault in error.errors():
            key = ".".join(part for part in fault["loc"] if isinstance(part, str))
            is_wrong_type = fault["type"].endswith(("_type", "literal_error"))
            values = _value_at(entry, key)
            is_setting = key not in Experiment.model_fields
            if is_wrong_type and is_setting and values and isinstance(fault["input"], list):
                yield key, values


def _value_at(entry: Any, key: str) -> Any:
    for part in key.split("."):
        entry = entry.get(part) if isinstance(entry, Mapping) else None
    return entry


def _nested(key: str, value: Any) -> Entry:
    """Turn a key such as "tuning.threshold" and its value into nested mappings."""
    first, _, rest = key.partition(".")
    return {first: _nested(rest, value) if rest else value}


def _slug(value: Any) -> str:
    return re.sub(r"[^A-Za-z0-9.-]+", "_", str(value)).strip("_") or "none"
