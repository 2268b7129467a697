"""Every source that a study can name."""

from pathlib import Path

import yaml

from propspan.data.sources.source import Source

_ENTRIES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))

CATALOG: dict[str, Source] = {name: Source(name=name, **entry) for name, entry in _ENTRIES.items()}
