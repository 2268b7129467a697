"""Digests of values and of files."""

import hashlib
import json
from pathlib import Path


def digest_of(value: object) -> str:
    """Give a short digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def path_digest(path: Path) -> str:
    """Give a short digest of a file or of a folder's files. A missing path is an empty folder."""
    return digest_of(_sha256(path) if path.is_file() else file_digests(path))


def file_digests(folder: Path) -> dict[str, str]:
    """Give the sha256 of each file under a folder. Hidden ones, such as .DS_Store, are no data."""
    digests = {}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in name.parts):
            digests[name.as_posix()] = _sha256(path)
    return digests


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
