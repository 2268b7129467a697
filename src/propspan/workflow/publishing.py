"""How a job's files reach their places, so that a kill at any moment loses nothing.

A job writes under checkpoints/, of which Snakemake knows nothing. Its folder moves into place with
its receipt in one step, and only then are the files that belong in git copied out.
"""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from propspan.core.receipt import RECEIPT, Receipt

ROOT = Path("checkpoints")


class Scratch:
    """The folder in which a job works."""

    def __init__(self, folder: str, key: str) -> None:
        """`key` stands for the job's recipe and inputs. What another key left is of no use."""
        self.folder, self.path = Path(folder), ROOT / folder / key
        for outdated in set(self.path.parent.glob("*")) - {self.path}:
            shutil.rmtree(outdated)
        self.clear_unless_useful()
        self.path.mkdir(parents=True, exist_ok=True)

    @property
    def is_finished(self) -> bool:
        return (self.path / RECEIPT).exists()

    def clear_unless_useful(self) -> None:
        """Delete what an earlier attempt left, unless the next one can go on from it."""
        if not (self.is_finished or (self.path / "checkpoint.pt").exists()):
            shutil.rmtree(self.path, ignore_errors=True)

    def finish(self, receipt: Receipt) -> None:
        """Write the receipt, after the files that it vouches for have reached the disk."""
        for path in list(filter(Path.is_file, self.path.rglob("*"))):
            if path.name.startswith("."):  # A library that was killed in mid-write left it.
                path.unlink()
            else:
                with path.open("rb") as file:
                    os.fsync(file.fileno())
        receipt.save(self.path)

    def publish(self) -> None:
        """Put the finished files in place of the job's earlier ones."""
        staged = _staging_place(self.folder)
        shutil.copytree(self.path, staged, copy_function=_link)
        _replace(self.folder, staged)
        shutil.rmtree(self.path)


def export(folder: str, targets: Mapping[str, str]) -> None:
    """Copy files or folders of a finished job to their places in git, each whole or not at all."""
    for name, target in targets.items():
        source, staged = Path(folder, name), _staging_place(Path(target))
        if source.is_dir():
            hidden = shutil.ignore_patterns(".*")
            shutil.copytree(source, staged, ignore=hidden, copy_function=shutil.copyfile)
        else:
            shutil.copyfile(source, staged)
        _replace(Path(target), staged)


def _staging_place(target: Path) -> Path:
    staged = target.with_name(f".{target.name}.partial")
    staged.parent.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(staged, ignore_errors=True)
    return staged


def _replace(target: Path, staged: Path) -> None:
    if target.is_dir():
        (target / RECEIPT).unlink(missing_ok=True)  # first, so that half a folder never has one
        shutil.rmtree(target)
    staged.replace(target)


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # They are on two file systems.
        shutil.copy(source, target)
