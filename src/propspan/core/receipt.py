"""The hidden file in a job's folder that says how the folder was made.

Receipts alone decide what is up to date. They travel with their folders, through DVC or a plain
copy, so finished work is recognised on any machine.
"""

from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from propspan.core.digests import digest_of

RECEIPT = ".receipt.json"
SUBJECT = "subject.txt"
"""In the folder of an analysis: a digest of the settings and sources of what it describes."""


class Kept(BaseModel):
    """One use of `propspan keep`: the job was not run again although these modules changed."""

    modules: list[str]
    commit: str | None
    time: float


class Receipt(BaseModel):
    """What went into a finished job, and what came out."""

    definition: str
    """The digest of the settings and sources behind the job, those of earlier jobs included."""
    arguments: dict[str, Any] = {}
    code: dict[str, str] = {}
    """The digest of each module that the job imports."""
    inputs: dict[str, str] = {}
    """The digest of each folder or file that it read."""
    content: str
    """The digest of the files that it wrote."""
    files: list[str] = []
    weights_dropped: bool = False
    commit: str | None = None
    """The git commit, with "-dirty" if the code had uncommitted changes."""
    libraries: dict[str, str] = {}
    encoders: dict[str, str] = {}
    """The commit on Hugging Face that each encoder's name led to."""
    kept: list[Kept] = []
    started: float
    finished: float

    @property
    def recipe(self) -> str:
        """A digest of the settings and the code together."""
        return digest_of([self.definition, self.code])

    def save(self, folder: Path | str) -> None:
        """Write the receipt whole or not at all."""
        partial = Path(folder, f"{RECEIPT}.partial")
        partial.write_text(self.model_dump_json(indent=1), "utf-8")
        partial.replace(Path(folder, RECEIPT))

    @classmethod
    def of(cls, folder: Path | str) -> Self:
        """Read the receipt of a finished job."""
        return cls.model_validate_json(Path(folder, RECEIPT).read_bytes())

    @classmethod
    def find(cls, folder: Path | str) -> Self | None:
        """Read a job's receipt, or give None if the job has never finished."""
        return cls.of(folder) if Path(folder, RECEIPT).exists() else None
