"""All that a job's process is told, and whether its folder already holds the result."""

from enum import StrEnum
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from propspan.core.digests import path_digest
from propspan.core.receipt import Receipt
from propspan.core.settings import settings_agree


class Cause(StrEnum):
    """Why a job has to run."""

    NEW = "it has not run"
    SETTINGS = "its settings changed"
    DATA = "its data changed"
    FILES = "some of its files are gone"
    CODE = "its code changed"


class Recipe(BaseModel):
    """A job as plain data. Its process gets nothing else, so nothing else can affect it."""

    folder: str
    function: str
    arguments: dict[str, Any]
    definition: str
    code: dict[str, str]
    needs: list[str]
    watches: list[str]
    exports: dict[str, str]
    encoders: list[str]
    subject: str | None
    keeps_weights: bool
    forced: bool = False
    """Whether to run even if the folder is up to date."""
    planned: float = 0
    """When Snakemake was started."""

    def input_digests(self) -> dict[str, str]:
        """Give the digest of each input as it is now. One that has not been made is left out."""
        receipts = {folder: Receipt.find(folder) for folder in self.needs}
        made = {folder: receipt.content for folder, receipt in receipts.items() if receipt}
        return made | {path: path_digest(Path(path)) for path in self.watches}

    def cause_to_run(self) -> Cause | None:
        """Compare the recipe with the folder's receipt. The jobs before it are not looked at."""
        receipt = Receipt.find(self.folder)
        if receipt is None:
            return Cause.NEW
        same_arguments = settings_agree(receipt.arguments, self.arguments)
        if receipt.definition != self.definition or not same_arguments:
            return Cause.SETTINGS
        if receipt.inputs != self.input_digests():
            return Cause.DATA
        has_files = all(Path(self.folder, name).exists() for name in receipt.files)
        if not has_files or (receipt.weights_dropped and self.keeps_weights):
            return Cause.FILES
        return Cause.CODE if self.changed_modules(receipt) else None

    def changed_modules(self, receipt: Receipt) -> list[str]:
        """Name the modules that were edited, added or removed since the receipt was written."""
        return sorted({name for name, _ in self.code.items() ^ receipt.code.items()})
