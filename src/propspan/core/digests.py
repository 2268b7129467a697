"""Digests of values and of files."""

import hashlib
import json
from pathlib import Path


def digest_of(value: object) -> str:
    """A short digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def file_digests(folder: Path) -> dict[str, str]:
    """The sha256 of each file under a folder. Hidden ones, such as .DS_Store, are no data."""
    digests = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            with path.open("rb") as file:
                digests[name.as_posix()] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests
