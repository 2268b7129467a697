"""The description of one downloadable file or archive."""

from typing import Literal

from pydantic import BaseModel


class Archive(BaseModel, frozen=True, extra="forbid"):
    """Which files of a tar or zip archive we use."""

    root: str
    members: tuple[str, ...]
    """Glob patterns under the root. A `*` does not cross a `/`."""


class Source(BaseModel, frozen=True, extra="forbid"):
    """One entry of the catalog: where a file comes from, how to verify it, and on what terms."""

    name: str
    address: str
    file: str
    """The file's name in a mirror folder."""
    checksum: str
    checksum_kind: Literal["sha256", "git-blob", "content"] = "sha256"
    """`content` covers an archive's listed members, as GitHub does not promise stable bytes."""
    archive: Archive | None = None
    publishers: str
    terms: str
    rows: int | None = None
    """How many entries a lexicon's file holds, where that is known."""
