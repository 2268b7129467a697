"""Keep a detector's rounded layers on disk, since rounding takes longer than reading an article."""

import os
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from time import time
from uuid import uuid4

from huggingface_hub import constants
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from propspan.core.digests import digest_of
from propspan.detector.runtime.quantising import Rounded

MOST_FILES = 4
"""Those that were used longest ago go first."""
DAY = 24 * 60 * 60
ROUNDING_CODE = ("bert.py", "int8.py", "lora.py", "quantising.py")

Layers = dict[str, Rounded]


def cached_layers(made_of: list[str], make: Callable[[], Layers]) -> Layers:
    """Load the layers that these digests stand for, or make and store them.

    A cache that cannot be read or written costs only time.
    """
    code = [Path(__file__).with_name(name).read_text("utf-8") for name in ROUNDING_CODE]
    key = digest_of([made_of, code, version("torch")])
    path = Path(constants.HF_ASSETS_CACHE, "propspan", f"{key}.safetensors")
    with suppress(OSError, SafetensorError, KeyError):
        return _load(path)
    layers = make()
    with suppress(OSError):
        _store(layers, path)
    return layers


def _load(path: Path) -> Layers:
    tensors = load_file(path)
    with suppress(OSError):
        path.touch()
    names = {key.partition("/")[0] for key in tensors}
    return {n: Rounded(*(tensors[f"{n}/{part}"] for part in Rounded._fields)) for n in names}


def _store(layers: Layers, path: Path) -> None:
    tensors = {
        f"{name}/{part}": tensor
        for name, layer in layers.items()
        for part, tensor in layer._asdict().items()
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    # Other processes must find the whole file or none.
    partial = path.with_suffix(f".{uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            file.write(save(tensors))
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    _tidy(path.parent)


def _tidy(folder: Path) -> None:
    unused = sorted(folder.glob("*.safetensors"), key=os.path.getmtime)[:-MOST_FILES]
    of_killed = [p for p in folder.glob("*.partial") if time() - p.stat().st_mtime > DAY]
    for path in unused + of_killed:
        path.unlink(missing_ok=True)
