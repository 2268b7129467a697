"""The small file that a job writes last, to vouch for its folder.

Snakemake compares only small files by content, so jobs depend on receipts and not on the folders.
"""

from pathlib import Path
from typing import Self

from pydantic import BaseModel


class Receipt(BaseModel):
    recipe: str
    """The digest of the job's code and settings, and of those of the jobs before it."""
    content: str
    """The digest of the files that it wrote."""
    inputs: dict[str, str]
    """The content digest of each folder that it read."""
    commit: str | None
    """The git commit, with "-dirty" if the code had uncommitted changes."""
    started: float
    finished: float

    def save(self, folder: Path | str) -> None:
        """Whole or not at all."""
        partial = Path(f"{folder}.partial")
        partial.write_text(self.model_dump_json(indent=1), "utf-8")
        partial.replace(receipt_path(folder))

    @classmethod
    def of(cls, folder: Path | str) -> Self:
        return cls.model_validate_json(Path(receipt_path(folder)).read_bytes())


def receipt_path(folder: Path | str) -> str:
    return f"{folder}.json"
