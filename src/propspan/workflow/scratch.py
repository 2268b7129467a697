"""Where a job writes. Snakemake knows nothing of it, so what lies here outlives a kill."""

import os
import shutil
from pathlib import Path

from propspan.core.receipt import Receipt, receipt_path

ROOT = Path("checkpoints")
FINISHED = ".finished"


class Scratch:
    def __init__(self, folder: str, key: str) -> None:
        """`key` stands for the job's recipe and inputs. What another key left is of no use."""
        self.path = ROOT / folder / key
        for outdated in set(self.path.parent.glob("*")) - {self.path}:
            shutil.rmtree(outdated)
        self.clear_unless_useful()
        self.path.mkdir(parents=True, exist_ok=True)

    def clear_unless_useful(self) -> None:
        if not (self.is_finished or (self.path / "checkpoint.pt").exists()):
            shutil.rmtree(self.path, ignore_errors=True)

    @property
    def is_finished(self) -> bool:
        return Path(receipt_path(self.path / FINISHED)).exists()

    def finish(self, receipt: Receipt) -> None:
        """The files reach the disk before the receipt that vouches for them."""
        for path in filter(Path.is_file, self.path.rglob("*")):
            with path.open("rb") as file:
                os.fsync(file.fileno())
        receipt.save(self.path / FINISHED)

    def publish(self, folder: str, target: str) -> None:
        """The result also stays here: Snakemake deletes one that it did not live to record."""
        shutil.rmtree(folder, ignore_errors=True)
        Path(folder).parent.mkdir(parents=True, exist_ok=True)
        # Hidden files are no result. A library that is killed in mid-write leaves such a one.
        hidden, copy = shutil.ignore_patterns(".*"), _link if target == folder else shutil.copy
        shutil.copytree(self.path, target, ignore=hidden, copy_function=copy, dirs_exist_ok=True)
        Receipt.of(self.path / FINISHED).save(folder)


def discard_if_recorded(folder: str, record: Path) -> None:
    """Once Snakemake's record of a job is newer than its result, the spare copy can go."""
    for receipt in list((ROOT / folder).glob(receipt_path(f"*/{FINISHED}"))):
        if record.exists() and record.stat().st_mtime >= receipt.stat().st_mtime:
            shutil.rmtree(ROOT / folder)


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # They are on two file systems.
        shutil.copy(source, target)
