"""The record of a study's runs: one file for each, under results/<study>/runs.

Every other file of the results is derived from these. A run replaces its own file and no other,
so results grow run by run, and parts of a study that ran on several machines merge through git.
"""

import gzip
import json
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ValidationError

from propspan.core.errors import UserError

LEDGER = "runs"
SUFFIX = ".json.gz"
FORMAT_1_TALLIES = "tallies.jsonl.gz"
"""A results folder of format 1 has this file, and no ledger."""


class RunName(NamedTuple):
    """One experiment on one corpus with one seed."""

    experiment: str
    corpus: str
    seed: int

    def __str__(self) -> str:
        return f"{self.experiment}/{self.corpus}/seed-{self.seed}"

    @classmethod
    def parse(cls, text: str) -> Self:
        experiment, corpus, seed = text.split("/")
        return cls(experiment, corpus, int(seed.removeprefix("seed-")))

    @classmethod
    def of(cls, values: dict[str, Any]) -> Self:
        """Take the name from a summary or a row, which has these three among its keys."""
        return cls(values["experiment"], values["corpus"], int(values["seed"]))


class LedgerEntry(BaseModel):
    """All that the results keep of one run. None of it is text of the corpus."""

    run: dict[str, Any]
    """Its settings, loss curve and origin, as a line of runs.jsonl."""
    scores: list[dict[str, Any]]
    tallies: list[dict[str, Any]]
    """For each task and epoch, its counts on each reported article, for the intervals."""
    dropped: list[dict[str, str]] = []
    """The articles that the leakage check dropped from its corpus."""

    def save(self, path: Path) -> None:
        """Write the entry with no time in it, so that git sees a change only if there is one."""
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.partial")
        partial.write_bytes(gzip.compress(self.model_dump_json().encode(), mtime=0))
        partial.replace(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls.model_validate_json(gzip.decompress(path.read_bytes()))
        except (gzip.BadGzipFile, EOFError, ValidationError) as error:
            raise UserError(f"{path} is damaged. Restore it from git, or delete it.") from error


def ledger_path(results: Path, name: RunName) -> Path:
    """Give the file that records a run."""
    return results / LEDGER / f"{name}{SUFFIX}"


def recorded_runs(results: Path) -> list[RunName]:
    """Name every run that a results folder records, whether or not it is current."""
    paths = (results / LEDGER).glob(f"*/*/seed-*{SUFFIX}")
    relative = (path.relative_to(results / LEDGER).as_posix() for path in paths)
    names = {RunName.parse(path.removesuffix(SUFFIX)) for path in relative}
    if (results / FORMAT_1_TALLIES).exists():
        names.update(map(RunName.of, json_lines((results / "runs.jsonl").read_bytes())))
    return sorted(names)


def json_lines(content: bytes) -> list[dict[str, Any]]:
    """Parse a file with one JSON object on each line."""
    return [json.loads(line) for line in content.splitlines()]
